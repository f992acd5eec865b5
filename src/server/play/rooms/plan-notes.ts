import { isSealed } from '../../../game/dice/index.js';
import type { Moment } from '../../../game/match/index.js';
import { type Hello, LIMITS, refused } from '../../../game/protocol/index.js';
import type { Seat } from '../../../game/rules/index.js';
import type { Plan } from '../authority/authority.js';
import type { Holder, LedgerView } from '../authority/ledger.js';

const SLOW_CONNECTION_MS = 10_000;

/** A device that cannot open the running game's dice would unseat the one that can, and then lose on time. */
export function requireDice({ state, signing }: LedgerView, seat: Seat, holds: Hello['holds']): void {
  const commitment = state.stage !== 'ended' && isSealed(state.dice) && state.dice.commitments[seat];
  if (!holds || !commitment || holds.commitment === commitment || holds.key === signing?.keys[seat]?.hex)
    return;
  const message =
    'The dice of this game are on another device. Go on there, or bring the game here by its seat link.';
  throw refused('secret-missing', message);
}

/**
 * Takes a seat for a socket. This takes a position in the log, so a command still on its way from an older socket,
 * on any node, loses its race. It is therefore never left out: a seat that connects without end is slowed instead.
 */
export function planArrival({ seats }: LedgerView, seat: Seat, node: string, { now }: Moment): Plan {
  const { connections, holder } = seats[seat];
  if (connections >= LIMITS.quickConnectionsInMatch && now - (holder?.at ?? 0) < SLOW_CONNECTION_MS) {
    const message = `This seat has connected ${connections} times, and may now do so every ${SLOW_CONNECTION_MS / 1000} s.`;
    throw refused('rate-limited', message);
  }
  return { notes: [{ type: 'connected', at: now, seat, node }] };
}

export function planDeparture(
  { seats }: LedgerView,
  seat: Seat,
  hasGone: (holder: Holder) => boolean,
  { now }: Moment,
): Plan | undefined {
  const { holder } = seats[seat];
  return holder && !holder.hasLeft && hasGone(holder)
    ? { notes: [{ type: 'disconnected', at: now, seat }] }
    : undefined;
}

export function planDownload(
  { notes }: LedgerView,
  seat: Seat,
  game: number,
  { now }: Moment,
): Plan | undefined {
  const isNoted = notes.some(
    (note) => note.type === 'archive-downloaded' && note.seat === seat && note.game === game,
  );
  return isNoted ? undefined : { notes: [{ type: 'archive-downloaded', at: now, seat, game }] };
}
