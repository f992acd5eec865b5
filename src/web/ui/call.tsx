import { BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAlert } from '../table/use-alert.js';
import { Toast } from './toast.js';

interface CallProps {
  readonly news: string;
  readonly href: string;
  /** The words on the link. */
  readonly action: string;
  onFollow?(): void;
  onClose?(): void;
}

/** Calls a player who is on another page, or in another tab, to where they are wanted. */
export function Call({ news, href, action, onFollow, onClose }: CallProps): ReactNode {
  useAlert(news);
  return (
    <Toast icon={BellRing} tone="good" onClose={onClose}>
      <p>{news}</p>
      <Link href={href} className="button primary compact" onClick={onFollow}>
        {action}
      </Link>
    </Toast>
  );
}
