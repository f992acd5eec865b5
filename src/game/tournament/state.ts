import type { SeatedPlayer } from '../protocol/index.js';
import type { Act, EventOf, Terms, TournamentEvent } from './events.js';

export const STAGES = ['entries', 'check-in', 'running', 'finished', 'cancelled'] as const;
export type Stage = (typeof STAGES)[number];

export interface Entrant extends SeatedPlayer {
  readonly number: number;
  /** False for a name on the organiser's list whose player has not come. */
  readonly hasEntered: boolean;
  /** From the check-in on. */
  readonly randomness?: string;
  readonly isOut: boolean;
  /** The event by which they are out. */
  readonly leftAt?: number;
}

/** What has become of a fixture that was called. */
export interface Call {
  readonly called: EventOf<'called'>;
  readonly deadline: number;
  readonly decided?: EventOf<'decided'>;
  readonly overruled?: EventOf<'overruled'>;
}

/** The fold of a tournament's events. All of it is public. `apply` changes it in place. */
export interface Tournament {
  readonly created: EventOf<'created'>;
  readonly terms: Terms;
  stage: Stage;
  isPaused: boolean;
  /** By number, from 1. */
  readonly entrants: Entrant[];
  drawn?: EventOf<'drawn'>;
  /** The rounds of a Swiss that have been paired. */
  readonly rounds: EventOf<'round-paired'>['pairs'][];
  readonly calls: Map<string, Call>;
  readonly acts: EventOf<Act['type']>[];
  last: Pick<TournamentEvent, 'seq' | 'at' | 'hash'>;
}

export function initialState(created: EventOf<'created'>): Tournament {
  return {
    created,
    terms: created.terms,
    stage: 'entries',
    isPaused: false,
    entrants: [],
    rounds: [],
    calls: new Map(),
    acts: [],
    last: created,
  };
}

/** A copy to try events on. */
export function fork(state: Tournament): Tournament {
  const { entrants, rounds, calls, acts } = state;
  return { ...state, entrants: [...entrants], rounds: [...rounds], calls: new Map(calls), acts: [...acts] };
}

export function entrantOf({ entrants }: Tournament, number: number): Entrant {
  const entrant = entrants[number - 1];
  if (!entrant) throw new RangeError(`There is no entrant ${number}.`);
  return entrant;
}

export function isBeforeDraw({ stage }: Tournament): boolean {
  return stage === 'entries' || stage === 'check-in';
}

/** Those who would be in the draw. */
export function checkedIn({ entrants }: Tournament): { entrant: number; randomness: string }[] {
  return entrants.flatMap(({ number, randomness, isOut }) =>
    randomness && !isOut ? { entrant: number, randomness } : [],
  );
}

export function isOpen(call: Call | undefined): boolean {
  return call !== undefined && !call.decided && !call.overruled;
}

export function lengthIn({ lengths }: Terms, fixture: string): number {
  const round = Number.parseInt(fixture.slice(1), 10);
  return lengths[Math.min(round, lengths.length) - 1] ?? 1;
}
