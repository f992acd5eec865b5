import type { SeatedPlayer } from '../protocol/index.js';
import type { Act, EventOf, Terms, TournamentEvent } from './events.js';

export const STAGES = ['entries', 'check-in', 'running', 'finished', 'cancelled'] as const;
export type Stage = (typeof STAGES)[number];

export interface Entrant extends SeatedPlayer {
  readonly number: number;
  /** False for a name on the organiser's list whose player has not come. */
  readonly hasEntered: boolean;
  /** When they entered, if players are seeded by it. */
  readonly rating?: number | undefined;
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

/** Where an entrant is in the schedule, so that a call can be checked without going through all of that. */
interface Position {
  /** Their latest call. No other of theirs can be open. */
  readonly fixture: string;
  /** In a round robin, all their matches before this round are decided. */
  readonly round: number;
}

/** The fold of a tournament's events. All of it is public. `apply` changes it in place. */
export interface Tournament {
  readonly created: EventOf<'created'>;
  readonly terms: Terms;
  stage: Stage;
  isPaused: boolean;
  pausedAt: number;
  /** By number, from 1. */
  readonly entrants: Entrant[];
  /** The seeds as the organiser last named them, and how often they have. */
  named: { readonly order: readonly number[]; readonly times: number };
  drawn?: EventOf<'drawn'>;
  /** Those who all play each other, in the order of the draw. Only a league has more than one. */
  divisions: readonly (readonly number[])[];
  /** The rounds of a Swiss that have been paired. */
  readonly rounds: EventOf<'round-paired'>['pairs'][];
  readonly calls: Map<string, Call>;
  readonly positions: Map<number, Position>;
  /** Extended deadlines, which hold when a match is called afresh. */
  readonly extensions: Map<string, number>;
  /** The deadline of a league, and the later ones of single matches. */
  endsAt: number;
  readonly deadlines: Map<string, number>;
  /** The results of a league's matches that have no call. */
  readonly rulings: Map<string, EventOf<'lapsed' | 'overruled'>>;
  /** The calls of a league's matches to which one player came, or neither. */
  readonly missed: Map<string, readonly EventOf<'decided'>[]>;
  readonly acts: EventOf<Act['type']>[];
  last: Pick<TournamentEvent, 'seq' | 'at' | 'hash'>;
}

export function initialState(created: EventOf<'created'>): Tournament {
  return {
    created,
    terms: created.terms,
    stage: 'entries',
    isPaused: false,
    pausedAt: 0,
    entrants: [],
    named: { order: [], times: 0 },
    divisions: [],
    rounds: [],
    calls: new Map(),
    positions: new Map(),
    extensions: new Map(),
    endsAt: created.terms.league?.endsAt ?? 0,
    deadlines: new Map(),
    rulings: new Map(),
    missed: new Map(),
    acts: [],
    last: created,
  };
}

/** A copy to try events on. */
export function fork(state: Tournament): Tournament {
  return {
    ...state,
    entrants: [...state.entrants],
    rounds: [...state.rounds],
    calls: new Map(state.calls),
    positions: new Map(state.positions),
    extensions: new Map(state.extensions),
    deadlines: new Map(state.deadlines),
    rulings: new Map(state.rulings),
    missed: new Map(state.missed),
    acts: [...state.acts],
  };
}

/** Up to version 2 of the record, a match that nobody played counted like any other. Those tournaments keep to that. */
export function countsUnplayedAsPlayed({ drawn }: Tournament): boolean {
  return drawn?.version === undefined;
}

export function entrantOf({ entrants }: Pick<Tournament, 'entrants'>, number: number): Entrant {
  const entrant = entrants[number - 1];
  if (!entrant) throw new RangeError(`There is no entrant ${number}.`);
  return entrant;
}

export function isBeforeDraw({ stage }: Pick<Tournament, 'stage'>): boolean {
  return stage === 'entries' || stage === 'check-in';
}

/** Those who would be in the draw. A league takes all who have entered, with no randomness if they have not checked in. */
export function checkedIn({ entrants, terms }: Tournament): { entrant: number; randomness: string }[] {
  return entrants.flatMap(({ number, randomness = '', hasEntered, isOut }) =>
    (terms.league ? hasEntered : randomness) && !isOut ? { entrant: number, randomness } : [],
  );
}

export function isOpen(call: Call | undefined): boolean {
  return call !== undefined && !call.decided && !call.overruled;
}

/** In a round robin or a league: whether they are called to a match, or playing it. */
export function isBusy({ positions, calls }: Tournament, entrant: number): boolean {
  return isOpen(calls.get(positions.get(entrant)?.fixture ?? ''));
}

export function roundOf(fixture: string): number {
  return Number.parseInt(fixture.slice(1), 10);
}

export function lengthIn({ lengths }: Terms, fixture: string): number {
  return lengths[Math.min(roundOf(fixture), lengths.length) - 1] ?? 1;
}
