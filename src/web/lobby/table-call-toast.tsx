import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import { newsText } from '../online/news/text.js';
import { type HeldSeat, preferSeat } from '../online/seats.js';
import { Call } from '../ui/call.js';

interface TableCallToastProps {
  readonly held: HeldSeat;
  /** Of the opponent. */
  readonly name: string;
  onDismiss(): void;
}

export default function TableCallToast({ held, name, onDismiss }: TableCallToastProps): ReactNode {
  const t = useText(newsText);
  return (
    <Call
      news={t(held.hasLeft ? 'gameWaits' : 'hasCome', { name })}
      href={matchPath(held.id)}
      action={t('goToTable')}
      onFollow={() => preferSeat(held)}
      onClose={held.hasLeft ? onDismiss : undefined}
    />
  );
}
