import { Share2 } from 'lucide-react';
import type { ReactNode } from 'react';

export function hasShareSheet(): boolean {
  return 'share' in navigator;
}

interface ShareButtonProps {
  readonly text: string;
  readonly url: string;
  readonly label: string;
  readonly className: string;
}

export function ShareButton({ text, url, label, className }: ShareButtonProps): ReactNode {
  // Closing the sheet without sending is a rejection too.
  const share = (): Promise<void> => navigator.share({ text, url }).catch(() => {});
  return (
    <button type="button" className={className} onClick={share}>
      <Share2 />
      {label}
    </button>
  );
}
