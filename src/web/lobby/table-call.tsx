import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { opponentOf } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { useLive } from '../news/use-live.js';
import { matchPath } from '../online/links.js';
import { newsText } from '../online/news/text.js';
import { amendSeat, type HeldSeat, heldSeats, preferSeat, summaryAt } from '../online/seats.js';
import { Call } from '../ui/call.js';

/** An invitation stands for a week, and the match may then wait another. Older seats are not asked about. */
const LONGEST_WAIT_MS = 14 * 24 * 3600 * 1000;

/** The seats that the player is away from, at matches that may still want them. */
async function seatsLeft(shownPath: string): Promise<HeldSeat[]> {
  return (await heldSeats()).filter(
    ({ id, awaitsOpponent, hasLeft, takenAt }) =>
      (awaitsOpponent || hasLeft) && matchPath(id) !== shownPath && Date.now() - takenAt < LONGEST_WAIT_MS,
  );
}

async function findWaiting(shownPath: string): Promise<{ held: HeldSeat; name: string } | null> {
  for (const held of await seatsLeft(shownPath)) {
    const match = await summaryAt(held);
    const opponent = match?.state === 'playing' && match[opponentOf(held.seat)];
    if (opponent) return { held, name: opponent.name };
  }
  return null;
}

/** Calls a player who is on another page back to the table: a guest has come, or nobody can roll without them. */
export function TableCall(): ReactNode {
  const t = useText(newsText);
  const [path] = useLocation();
  const { data: left = [] } = useLive(['left', path], () => seatsLeft(path), []);
  const topics = left.map(({ id }) => `match:${id}`);
  const { data: waiting, mutate } = useLive(['waiting', path], () => findWaiting(path), topics);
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
