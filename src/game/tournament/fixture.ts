import type { Tournament } from './state.js';

/** An entrant's number; null for nobody; undefined while it hangs on another match. */
export type Slot = number | null | undefined;

/** A place in the schedule for one match. Its id is its bracket, round and table: `R2-1`, or `C1-3` in the consolation. */
export interface Fixture {
  readonly id: string;
  readonly bracket: 'R' | 'C';
  readonly round: number;
  readonly white: Slot;
  readonly black: Slot;
  /** Null when neither wins. */
  readonly winner: Slot;
}

function winnerOf({ calls, entrants }: Tournament, id: string, white: Slot, black: Slot): Slot {
  if (white === undefined || black === undefined) return undefined;
  const call = calls.get(id);
  if (call?.called.white === white && call.called.black === black)
    return (call.overruled ?? call.decided)?.winner;
  if (white === null || black === null) return white ?? black;
  // Whoever withdrew first loses, so that no later withdrawal changes a result.
  const [whiteLeft = Infinity, blackLeft = Infinity] = [white, black].map(
    (slot) => entrants[slot - 1]?.leftAt,
  );
  return whiteLeft === blackLeft ? undefined : whiteLeft < blackLeft ? black : white;
}

/** A bye, and a match against one who has withdrawn, are won without a call. */
export function fixtureOf(
  state: Tournament,
  bracket: Fixture['bracket'],
  round: number,
  table: number,
  [white, black]: readonly Slot[],
): Fixture {
  const id = `${bracket}${round}-${table + 1}`;
  return { id, bracket, round, white, black, winner: winnerOf(state, id, white, black) };
}

export function isBye({ white, black }: Fixture): boolean {
  return white === null || black === null;
}

/** Null also where both have lost. */
export function loserOf({ white, black, winner }: Fixture): Slot {
  return winner && (winner === white ? black : white);
}
