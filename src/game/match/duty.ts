import { hasThrowsLeft, schemeOf } from '../dice/index.js';
import { type EventBody, LIMITS } from '../protocol/index.js';
import { opponentOf, type Seat } from '../rules/index.js';
import { keysAfterGame } from './file-keys.js';
import { ratedResultOf } from './forfeit.js';
import { addPoints, matchWinner } from './score.js';
import {
  diceWait,
  type MatchState,
  type Outcome,
  rollersOf,
  seatOnClock,
  setupWait,
  waitEndsAt,
} from './state.js';

type Body<Type extends EventBody['type'], Unknown extends string = never> = Omit<
  Extract<EventBody, { type: Type }>,
  Unknown
>;

/** An event that the house owes, less the fields that only the house can fill in. */
export type Duty =
  | Body<'game-opened', 'gameId'>
  | Body<'archive-sealed', 'name' | 'sha256'>
  | Body<'seed-committed', 'fingerprint'>
  | Body<'offsets-frozen'>
  | Body<'game-started'>
  | Body<'drawn', 'throws'>
  | Body<'thrown', 'dice'>
  | Body<'game-ended'>
  | Body<'game-annulled'>
  | Body<'match-decided'>
  | Body<'match-ended', 'password'>;

function endMatch(state: MatchState, { winner, reason }: Outcome): Duty {
  if (state.stage !== 'closing' && keysAfterGame(state).length > 0)
    return { type: 'match-decided', winner, reason };
  const result = ratedResultOf(state, { winner, reason });
  return { type: 'match-ended', winner, reason, score: state.score.points, ...(result && { result }) };
}

function abandonedBy(state: MatchState, absent: readonly Seat[]): Duty {
  if (!state.binding) return endMatch(state, { winner: null, reason: 'cancelled' });
  const [only, another] = absent;
  return endMatch(state, { winner: only && !another ? opponentOf(only) : null, reason: 'abandoned' });
}

function dutyBetweenGames(state: MatchState): Duty {
  const winner = matchWinner(state.score);
  if (winner) return endMatch(state, { winner, reason: 'score' });
  return { type: 'game-opened', game: state.game + 1, crawford: state.terms.cube && state.score.crawford };
}

function dutyInSetup(state: MatchState, timeIsUp: boolean): Duty | undefined {
  const wait = setupWait(state);
  if (!wait) return timeIsUp || state.timerAt === null ? { type: 'game-started' } : undefined;
  if (wait.for === 'archive') return { type: 'archive-sealed' };
  if (wait.for === 'seed') return { type: 'seed-committed' };
  if (wait.offsets) {
    return timeIsUp || wait.from.length === 0 ? { type: 'offsets-frozen', offsets: wait.offsets } : undefined;
  }
  return timeIsUp ? abandonedBy(state, wait.from) : undefined;
}

function dutyInPlay(state: MatchState, timeIsUp: boolean): Duty | undefined {
  const { table, dice, score } = state;
  if (state.pause.isOn) return timeIsUp ? endMatch(state, { winner: null, reason: 'expired' }) : undefined;
  if (table.result) {
    const { winner, points } = table.result;
    return { type: 'game-ended', ...table.result, score: addPoints(score, winner, points).points };
  }
  if (!hasThrowsLeft(dice, rollersOf(state))) return { type: 'game-annulled' };

  const sharesAreIn = diceWait(state)?.for === 'throw';
  if (table.phase === 'draw' && (sharesAreIn || !schemeOf(dice.scheme).throwsByShares))
    return { type: 'drawn' };
  if (sharesAreIn) return { type: 'thrown', seat: table.turn };

  const late = timeIsUp ? seatOnClock(state) : undefined;
  if (!late) return undefined;
  return state.binding
    ? endMatch(state, { winner: opponentOf(late), reason: 'timeout' })
    : abandonedBy(state, [late]);
}

function dutyByStage(state: MatchState, now: number): Duty | undefined {
  const timeIsUp = now >= waitEndsAt(state);
  switch (state.stage) {
    case 'waiting':
      return timeIsUp ? abandonedBy(state, []) : undefined;
    case 'between':
      return dutyBetweenGames(state);
    case 'setup':
      return dutyInSetup(state, timeIsUp);
    default:
      return dutyInPlay(state, timeIsUp);
  }
}

/**
 * What the house must do next, before any player may act. The server performs it,
 * and clients and the verifier hold the server to it.
 */
export function dutyOf(state: MatchState, now: number): Duty | undefined {
  if (state.stage === 'ended') return undefined;
  if (state.stage === 'closing' && state.keysOwed.length > 0 && now < waitEndsAt(state)) return undefined;
  if (state.outcome) return endMatch(state, state.outcome);
  const duty = dutyByStage(state, now);
  // What is already decided stands, even at the end of the match's life.
  if (duty?.type === 'game-ended' || duty?.type === 'match-decided' || duty?.type === 'match-ended')
    return duty;
  const isSpent = state.seq >= LIMITS.eventsInMatch || (state.expiresAt !== null && now >= state.expiresAt);
  return isSpent ? endMatch(state, { winner: null, reason: 'expired' }) : duty;
}
