import { type DiceState, type FullAddress, schemeOf, type Wait } from '../dice/index.js';
import type { EndReason, EventOf, Player, ResultReason, SeatedPlayer, Terms } from '../protocol/index.js';
import type { BySeat, Seat } from '../rules/index.js';
import { type Clocks, charge, startClocks } from './clock.js';
import type { OwedKey } from './file-keys.js';
import { NO_PAUSE, type Pause } from './pause.js';
import { type Score, startScore } from './score.js';
import { actorOf, newTable, type Table } from './table.js';

export interface Outcome {
  readonly winner: Seat | null;
  readonly reason: EndReason;
}

/** How a match counts. It differs from the outcome only where backing out of it has cost something. */
export interface MatchResult {
  readonly winner: Seat | null;
  readonly reason: ResultReason;
}

/** The fold of a match's events. All of it is public. */
export interface MatchState {
  readonly terms: Terms;
  readonly white: Player;
  readonly black: Player | null;
  /** The lasting numbers of the members who play. A guest has none. */
  readonly members: Partial<BySeat<number>>;
  readonly rated: boolean;
  /** It is rated, or played for a tournament or a host. */
  readonly hasStakes: boolean;
  /**
   * `between` lasts no time: the next game opens, or the match ends, in the same commit.
   * In `closing` the outcome stands, and the end waits a moment for the keys that are owed.
   */
  readonly stage: 'waiting' | 'between' | 'setup' | 'play' | 'closing' | 'ended';
  readonly score: Score;
  /** The current game's number in the match, 0 before the first, and its number across the site. */
  readonly game: number;
  readonly gameId: number;
  readonly table: Table;
  readonly dice: DiceState;
  readonly keysOwed: readonly OwedKey[];
  /** From here on, walking away forfeits the match instead of cancelling it. */
  readonly binding: boolean;
  readonly pause: Pause;
  readonly outcome: Outcome | null;
  /** Set by the last event. */
  readonly result: MatchResult | null;
  /** Who gave the match up, even where that only cancelled it. */
  readonly resigner: Seat | null;
  readonly abortReason: string | null;
  readonly password: string | null;

  /** Number and time of the latest event. */
  readonly seq: number;
  readonly at: number;
  /** The clocks as they stood at `clocksAt`. */
  readonly clocks: Clocks | null;
  readonly clocksAt: number;
  /** When the wait for an opponent, for sequences, for offsets, for the start or for keys is over, or a pause has lasted too long. */
  readonly timerAt: number | null;
  readonly expiresAt: number | null;
}

export function initialState({
  terms,
  white,
  member,
  rated = false,
  occasion,
  seq,
  at,
}: EventOf<'match-created'>): MatchState {
  const score = startScore(terms.length);
  return {
    terms,
    white,
    black: null,
    members: member === undefined ? {} : { white: member },
    rated,
    hasStakes: rated || occasion !== undefined,
    stage: 'waiting',
    score,
    game: 0,
    gameId: 0,
    table: newTable(terms.variant, terms.cube, score),
    dice: schemeOf(terms.dice).start,
    keysOwed: [],
    binding: false,
    pause: NO_PAUSE,
    outcome: null,
    result: null,
    resigner: null,
    abortReason: null,
    password: null,
    seq,
    at,
    clocks: terms.clock && startClocks(terms.clock),
    clocksAt: at,
    timerAt: terms.timing && at + terms.timing.joinMs,
    expiresAt: null,
  };
}

/** A player as they are shown: a member with their number. */
export function seatedPlayer(state: MatchState, seat: 'white'): SeatedPlayer;
export function seatedPlayer(state: MatchState, seat: Seat): SeatedPlayer | null;
export function seatedPlayer(state: MatchState, seat: Seat): SeatedPlayer | null {
  const [player, member] = [state[seat], state.members[seat]];
  return player && { name: player.name, bot: player.bot, ...(member && { member }) };
}

export function addressOf({ terms, game }: MatchState): FullAddress {
  return { id: terms.id, match: terms.number, game };
}

/** What the dice scheme waits for, in a game that is being set up or played. */
export function diceWait({ stage, dice }: MatchState): Wait | undefined {
  return stage === 'setup' || stage === 'play' ? schemeOf(dice.scheme).awaits(dice) : undefined;
}

/** What a game's set-up still waits for. The countdown to its start does not wait for the shares of the draw. */
export function setupWait({ stage, dice }: Pick<MatchState, 'stage' | 'dice'>): Wait | undefined {
  const wait = stage === 'setup' ? schemeOf(dice.scheme).awaits(dice) : undefined;
  return wait?.for === 'share' || wait?.for === 'throw' ? undefined : wait;
}

/** Whether a match between friends still waits for both of them to be at the board. */
export function waitsToMeet({ terms, stage, binding }: MatchState): boolean {
  return terms.timing?.meetMs !== undefined && !binding && (stage === 'waiting' || stage === 'setup');
}

/** Who makes the throws that the game could take now: one for a roll, one or two for a round of the draw. */
export function rollersOf({ stage, table, dice }: MatchState): readonly Seat[] {
  if (stage !== 'play' || table.resignation) return [];
  if (table.phase === 'draw') return schemeOf(dice.scheme).drawnBy;
  return table.phase === 'roll' ? [table.turn] : [];
}

/** Whom the game waits for, and so whose clock runs. */
export function seatOnClock(state: MatchState): Seat | undefined {
  if (state.stage !== 'play' || state.outcome || state.pause.isOn || state.table.phase === 'over')
    return undefined;
  return diceWait(state)?.from[0] ?? actorOf(state.table);
}

export function clocksNow(state: MatchState, now: number): Clocks | null {
  const seat = seatOnClock(state);
  return state.clocks && seat ? charge(state.clocks, seat, Math.max(0, now - state.clocksAt)) : state.clocks;
}

/** When the running clock, or the timer of the present wait, runs out. */
export function waitEndsAt(state: MatchState): number {
  const seat = seatOnClock(state);
  const left = seat && state.clocks?.[seat];
  return left ? state.clocksAt + left.delay + left.reserve : (state.timerAt ?? Number.POSITIVE_INFINITY);
}

/** The next moment at which something happens without a command. */
export function nextDeadline(state: MatchState): number {
  if (state.stage === 'ended') return Number.POSITIVE_INFINITY;
  return Math.min(waitEndsAt(state), state.expiresAt ?? Number.POSITIVE_INFINITY);
}

/** Moves every deadline by the time that the server was down. */
export function afterPause(state: MatchState, paused = 0): MatchState {
  if (paused === 0) return state;
  const { clocksAt, timerAt, expiresAt } = state;
  return {
    ...state,
    clocksAt: clocksAt + paused,
    timerAt: timerAt === null ? null : timerAt + paused,
    expiresAt: expiresAt === null ? null : expiresAt + paused,
  };
}
