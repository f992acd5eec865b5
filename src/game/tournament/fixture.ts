import type { EventOf } from './events.js';
import { countsUnplayedAsPlayed, type Tournament } from './state.js';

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
  /** Whether it has a winner by play, or by the organiser's word. */
  readonly isPlayed: boolean;
}

/** A fixture whose players are both known. */
export type Meeting = Fixture & { readonly white: number; readonly black: number };

/** Endings for which one player, or both, did not come. */
export const ABSENCES: readonly EventOf<'decided'>['how'][] = ['walkover', 'no-show'];

type Result = Pick<Fixture, 'winner' | 'isPlayed'>;

const unplayed = (winner: Slot): Result => ({ winner, isPlayed: false });

function resultBy(event: EventOf<'decided' | 'overruled' | 'lapsed'> | undefined): Result {
  if (!event?.winner || event.type === 'lapsed') return unplayed(event?.winner);
  return { winner: event.winner, isPlayed: event.type === 'overruled' || !ABSENCES.includes(event.how) };
}

function resultOf({ calls, rulings, entrants }: Tournament, id: string, white: Slot, black: Slot): Result {
  if (white === undefined || black === undefined) return unplayed(undefined);
  const call = calls.get(id);
  if (call?.called.white === white && call.called.black === black)
    return resultBy(call.overruled ?? call.decided);
  if (rulings.has(id)) return resultBy(rulings.get(id));
  if (white === null || black === null) return unplayed(white ?? black);
  // Whoever withdrew first loses, so that no later withdrawal changes a result.
  const [whiteLeft = Infinity, blackLeft = Infinity] = [white, black].map(
    (slot) => entrants[slot - 1]?.leftAt,
  );
  return unplayed(whiteLeft === blackLeft ? undefined : whiteLeft < blackLeft ? black : white);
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
  return { id, bracket, round, white, black, ...resultOf(state, id, white, black) };
}

export function isMeeting(fixture: Fixture): fixture is Meeting {
  return !!fixture.white && !!fixture.black;
}

export function opponentIn({ white, black }: Meeting, entrant: number): number {
  return white === entrant ? black : white;
}

export function isBye({ white, black }: Fixture): boolean {
  return white === null || black === null;
}

/** Whether a decided fixture counts as a match that its players have had. */
export function isMatch(state: Tournament, fixture: Fixture): boolean {
  return countsUnplayedAsPlayed(state) ? !isBye(fixture) : fixture.isPlayed;
}

/** Null also where both have lost. */
export function loserOf({ white, black, winner }: Fixture): Slot {
  return winner && (winner === white ? black : white);
}

/** Each player's fixtures, in the order of the schedule. */
export function byEntrant<One extends Fixture>(fixtures: readonly One[]): (entrant: number) => One[] {
  const own = new Map<number, One[]>();
  for (const fixture of fixtures)
    for (const entrant of [fixture.white, fixture.black])
      if (entrant && !own.get(entrant)?.push(fixture)) own.set(entrant, [fixture]);
  return (entrant) => own.get(entrant) ?? [];
}
