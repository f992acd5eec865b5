import copy from 'copy-to-clipboard';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useText } from '../i18n.js';
import { uiText } from './text.js';

const THANKS_MS = 1800;

interface CopyButtonProps {
  readonly text: string;
  readonly label?: string;
  readonly className?: string;
}

/** Works over plain HTTP too, where there is no `navigator.clipboard`. */
export function CopyButton({ text, label, className = 'button' }: CopyButtonProps): ReactNode {
  const t = useText(uiText);
  const [isCopied, setIsCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return undefined;
    const timer = setTimeout(() => setIsCopied(false), THANKS_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);
  const onClick = async (): Promise<void> => setIsCopied(await copy(text, { fallbackToPrompt: true }));
  return (
    <button type="button" className={className} onClick={onClick}>
      {isCopied ? <Check /> : <Copy />}
      <span aria-live="polite">{isCopied ? t('copied') : (label ?? t('copy'))}</span>
    </button>
  );
}
