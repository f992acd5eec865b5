import { afterThrows, type DiceEvent, schemeOf, type Wait } from '../dice/index.js';
import type { MatchEvent, TableEvent, Timing } from '../protocol/index.js';
import { opponentOf, type Seat } from '../rules/index.js';
import { renewDelay } from './clock.js';
import { KEY_WAIT_MS, keysAfterGame, owedKey } from './file-keys.js';
import { resultOf } from './forfeit.js';
import { NO_PAUSE, pauseChange } from './pause.js';
import { addPoints } from './score.js';
import { afterPause, clocksNow, initialState, type MatchState, rollersOf, setupWait } from './state.js';
import { evolveTable, newTable } from './table.js';

type Change = Partial<MatchState>;
type Span = Exclude<keyof Timing, 'meetMs' | 'pauseMs'>;

function timerFrom(state: MatchState, at: number, span: Span): number | null {
  const { timing } = state.terms;
  const meetMs = span === 'setupMs' && !state.binding ? timing?.meetMs : undefined;
  return timing && at + (meetMs ?? timing[span]);
}

function spanOf(wait: Wait | undefined): Span {
  if (!wait) return 'startMs';
  return wait.for === 'offsets' ? 'offsetMs' : 'setupMs';
}

function diceChange(state: MatchState, event: DiceEvent, at: number): Change {
  const dice = schemeOf(state.dice.scheme).evolve(state.dice, event);
  const binding = state.binding || event.type === 'archive-sealed' || event.type === 'revealed';
  const wait = setupWait({ stage: state.stage, dice });
  const beginsNewWait = wait?.for !== setupWait(state)?.for;
  return { dice, binding, timerAt: beginsNewWait ? timerFrom(state, at, spanOf(wait)) : state.timerAt };
}

function tableChange(state: MatchState, event: TableEvent): Change {
  const usesDice = event.type === 'drawn' || event.type === 'thrown';
  return {
    table: evolveTable(state.table, event),
    dice: usesDice ? afterThrows(state.dice, rollersOf(state)) : state.dice,
    binding: true,
    // One who plays on has turned a pause down.
    pause: event.type === 'played' && event.seat !== state.pause.askedBy ? NO_PAUSE : state.pause,
  };
}

function changeBy(state: MatchState, event: MatchEvent): Change {
  switch (event.type) {
    case 'match-created':
      return {};
    case 'player-joined':
      return {
        stage: 'between',
        black: event.black,
        members: { ...state.members, ...(event.member && { black: event.member }) },
        expiresAt: timerFrom(state, event.at, 'lifetimeMs'),
      };
    case 'game-opened':
      return {
        stage: 'setup',
        pause: NO_PAUSE,
        game: event.game,
        gameId: event.gameId,
        table: newTable(state.terms.variant, state.terms.cube, state.score),
        dice: schemeOf(state.terms.dice).start,
        timerAt: timerFrom(state, event.at, 'setupMs'),
      };
    case 'game-started':
      return { stage: 'play', timerAt: null };
    case 'game-ended':
      return {
        stage: 'between',
        score: addPoints(state.score, event.winner, event.points),
        keysOwed: keysAfterGame(state),
      };
    case 'game-annulled':
      return { stage: 'between', keysOwed: keysAfterGame(state) };
    case 'key-given': {
      const given = owedKey(state, event);
      return { keysOwed: state.keysOwed.filter((owed) => owed !== given) };
    }
    case 'pause-wanted':
      return pauseChange(state, event, event.at);
    case 'match-resigned':
      return {
        resigner: event.seat,
        outcome: state.binding
          ? { winner: opponentOf(event.seat), reason: 'resignation' }
          : { winner: null, reason: 'cancelled' },
      };
    case 'match-aborted':
      return { outcome: { winner: null, reason: 'aborted' }, abortReason: event.reason };
    case 'match-decided':
      return {
        stage: 'closing',
        outcome: { winner: event.winner, reason: event.reason },
        keysOwed: keysAfterGame(state),
        timerAt: event.at + KEY_WAIT_MS,
        expiresAt: null,
      };
    case 'match-ended':
      return {
        stage: 'ended',
        outcome: { winner: event.winner, reason: event.reason },
        result: resultOf(state, event),
        password: event.password,
      };
    default:
      return isTableEvent(event) ? tableChange(state, event) : diceChange(state, event, event.at);
  }
}

const TABLE_EVENTS: Record<TableEvent['type'], true> = {
  drawn: true,
  thrown: true,
  played: true,
  doubled: true,
  took: true,
  dropped: true,
  'resignation-offered': true,
  'resignation-accepted': true,
  'resignation-declined': true,
};

export function isTableEvent<Event extends { type: string }>(event: Event): event is Event & TableEvent {
  return Object.hasOwn(TABLE_EVENTS, event.type);
}

/** The players who get a fresh delay, because the event hands them a new decision. */
function handedTo({ terms }: MatchState, event: MatchEvent): readonly Seat[] {
  // With no clock, one who has waited days for a throw or an answer has gone, and needs the whole week to come back.
  if (terms.clock?.preset === 'none' && isTableEvent(event)) return ['white', 'black'];
  switch (event.type) {
    case 'game-started':
    case 'drawn':
    case 'played':
    case 'doubled':
    case 'took':
      return ['white', 'black'];
    case 'resignation-offered':
      return [opponentOf(event.seat)];
    default:
      return [];
  }
}

/** Applies an event without judging it. */
export function evolve(previous: MatchState, event: MatchEvent): MatchState {
  const state = afterPause(previous, event.paused);
  const { clock } = state.terms;
  let clocks = clocksNow(state, event.at);
  for (const seat of handedTo(state, event)) clocks = clocks && clock && renewDelay(clocks, seat, clock);
  // Spelled out: V8 copies a spread of a spread one field at a time.
  const next: MatchState = {
    terms: state.terms,
    white: state.white,
    black: state.black,
    members: state.members,
    rated: state.rated,
    hasStakes: state.hasStakes,
    stage: state.stage,
    score: state.score,
    game: state.game,
    gameId: state.gameId,
    table: state.table,
    dice: state.dice,
    keysOwed: state.keysOwed,
    binding: state.binding,
    pause: state.pause,
    outcome: state.outcome,
    result: state.result,
    resigner: state.resigner,
    abortReason: state.abortReason,
    password: state.password,
    seq: event.seq,
    at: event.at,
    clocks,
    clocksAt: event.at,
    timerAt: state.timerAt,
    expiresAt: state.expiresAt,
  };
  return Object.assign(next, changeBy(state, event));
}

/** The state after the next event of a match, which may be its first. */
export function advance(state: MatchState | undefined, event: MatchEvent): MatchState {
  if (state) return evolve(state, event);
  if (event.type !== 'match-created') throw new RangeError(`A match cannot begin with "${event.type}".`);
  return initialState(event);
}

export function fold(events: readonly MatchEvent[]): MatchState {
  const state = events.reduce<MatchState | undefined>(advance, undefined);
  if (!state) throw new RangeError('A match has at least one event.');
  return state;
}
