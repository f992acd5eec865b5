import { type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useText } from '../i18n.js';
import { IconButton } from './icon-button.js';
import type { Tone } from './notice.js';
import { uiText } from './text.js';

/** One live region for all toasts: a screen reader passes over a region that appears together with its words. */
const tray = document.body.appendChild(document.createElement('div'));
tray.className = 'toasts';
tray.ariaLive = 'polite';

interface ToastProps {
  readonly icon: LucideIcon;
  readonly tone: Tone;
  readonly children: ReactNode;
  /** Gives it a Close button. */
  onClose?(): void;
}

/** News at the top of the window. It moves nothing, and stays for as long as it is rendered. */
export function Toast({ icon: Icon, tone, children, onClose }: ToastProps): ReactNode {
  const t = useText(uiText);
  return createPortal(
    <div className="toast" data-tone={tone}>
      <Icon />
      {children}
      {onClose && <IconButton icon={X} label={t('close')} onClick={onClose} />}
    </div>,
    tray,
  );
}
