import type { ReactNode } from 'react';
import useSWR from 'swr';
import { useLocation } from 'wouter';
import { opponentOf } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import { newsText } from '../online/news/text.js';
import { amendSeat, type HeldSeat, heldSeats, preferSeat, summaryAt } from '../online/seats.js';
import { Call } from '../ui/call.js';
import { KEEP_FRESH } from './refresh.js';

/** An invitation lasts a week at most, so older seats are not asked about. */
const LONGEST_WAIT_MS = 7 * 24 * 3600 * 1000;

async function findWaiting(shownPath: string): Promise<{ held: HeldSeat; name: string } | null> {
  for (const held of await heldSeats()) {
    const isAway = (held.awaitsOpponent || held.hasLeft) && matchPath(held.id) !== shownPath;
    const match = isAway && Date.now() - held.takenAt < LONGEST_WAIT_MS ? await summaryAt(held) : undefined;
    const opponent = match?.state === 'playing' && match[opponentOf(held.seat)];
    if (opponent) return { held, name: opponent.name };
  }
  return null;
}

/** Calls a player who is on another page back to the table: a guest has come, or nobody can roll without them. */
export function TableCall(): ReactNode {
  const t = useText(newsText);
  const [path] = useLocation();
  const { data: waiting, mutate } = useSWR(['waiting', path], () => findWaiting(path), {
    ...KEEP_FRESH,
    refreshWhenHidden: true,
  });
  if (!waiting) return null;
  const { held, name } = waiting;
  const dismiss = (): void => void amendSeat(held, { hasLeft: false }).then(() => mutate());
  return (
    <Call
      news={t(held.hasLeft ? 'gameWaits' : 'hasCome', { name })}
      href={matchPath(held.id)}
      action={t('goToTable')}
      onFollow={() => preferSeat(held)}
      onClose={held.hasLeft ? dismiss : undefined}
    />
  );
}
