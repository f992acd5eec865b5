import { lazy, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Presence } from '../../game/protocol/index.js';
import { opponentOf } from '../../game/rules/index.js';
import { useLive } from '../news/use-live.js';
import { matchPath } from '../online/links.js';
import { amendSeat, type HeldSeat, heldSeats, summaryAt, useSeatChanges } from '../online/seats.js';
import { getJson } from '../ui/get-json.js';
import { OptionalPart } from '../ui/optional-part.js';

const TableCallToast = lazy(() => import('./table-call-toast.js'));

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
    // A friend who has accepted and gone is no reason to call anybody.
    if (
      opponent &&
      (held.hasLeft || (await getJson<Presence>(`/matches/${held.id}/presence`))[opponentOf(held.seat)])
    )
      return { held, name: opponent.name };
  }
  return null;
}

/** Calls a player who is on another page back to the table: a guest has come, or nobody can roll without them. */
export function TableCall(): ReactNode {
  const [path] = useLocation();
  const changes = useSeatChanges();
  const { data: left = [] } = useLive(['left', path, changes], () => seatsLeft(path), []);
  const topics = left.map(({ id }) => `match:${id}`);
  const { data: waiting } = useLive(['waiting', path, changes], () => findWaiting(path), topics);
  if (!waiting) return null;
  const dismiss = (): void => void amendSeat(waiting.held, { hasLeft: false });
  return (
    <OptionalPart>
      <TableCallToast {...waiting} onDismiss={dismiss} />
    </OptionalPart>
  );
}
