import type { EventOf, TournamentEvent } from '../../game/tournament/events.js';
import { faultOf } from '../../game/tournament/fault.js';
import { fork, type Tournament } from '../../game/tournament/state.js';

/** Each try works out the whole schedule again. */
const MOST_TRIED = 64;

/**
 * No match's record can contradict a walkover, so one that was changed shows only in the pairing or the standings
 * after it. Gives the latest walkover with whose other result such an event would have been right.
 */
export function changedWalkover(state: Tournament, event: TournamentEvent): EventOf<'decided'> | undefined {
  const suspects = [...state.calls.values()].flatMap(({ called, decided, overruled }) => {
    const players = [called.white, called.black];
    const mayMatter =
      event.type !== 'called' || players.includes(event.white) || players.includes(event.black);
    return decided?.match === null && !overruled && mayMatter ? { called, decided, players } : [];
  });
  return suspects.slice(-MOST_TRIED).findLast(({ called, decided, players }) =>
    [...players, null].some((winner) => {
      const call = state.calls.get(called.fixture);
      if (!call || winner === decided.winner) return false;
      const other = fork(state);
      other.calls.set(called.fixture, { ...call, decided: { ...decided, winner } });
      return faultOf(other, event) === undefined;
    }),
  )?.decided;
}
