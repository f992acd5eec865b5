import { stringify } from 'safe-stable-stringify';
import { makeThrow, nextThrows, type Secrets, sameThrow, schemeOf, sha256Hex } from '../dice/index.js';
import type { MatchEvent } from '../protocol/index.js';
import type { Throw } from '../rules/index.js';
import { actRefusal } from './act-refusal.js';
import { type Duty, dutyOf } from './duty.js';
import { afterPause, type MatchState, rollersOf } from './state.js';
import { termsViolation } from './terms.js';

/** A way in which a record departs from what an honest server would have written. */
export interface Violation {
  readonly about: 'order' | 'terms' | 'dice' | 'offsets' | 'commitment' | 'move' | 'score' | 'password';
  readonly message: string;
  readonly expected: string;
  readonly actual: string;
}

function describe(event: MatchEvent): string {
  const { seq: _seq, at: _at, paused: _paused, hash: _hash, ...body }: MatchEvent & { hash?: string } = event;
  return stringify(body);
}

function subjectOf(type: MatchEvent['type']): Violation['about'] {
  switch (type) {
    case 'drawn':
    case 'thrown':
    case 'game-annulled':
      return 'dice';
    case 'offset-picked':
    case 'ready':
    case 'offsets-frozen':
      return 'offsets';
    case 'committed':
    case 'uploaded':
    case 'revealed':
    case 'key-given':
    case 'archive-sealed':
      return 'commitment';
    case 'game-opened':
    case 'game-ended':
    case 'match-decided':
    case 'match-ended':
      return 'score';
    case 'match-created':
    case 'game-started':
      return 'order';
    default:
      return 'move';
  }
}

function stampViolation(
  state: MatchState | undefined,
  { seq, at, paused = 0, type }: MatchEvent,
): Violation | undefined {
  const order = (message: string, expected: string, actual: string): Violation => ({
    about: 'order',
    message,
    expected,
    actual,
  });
  const nextSeq = (state?.seq ?? 0) + 1;
  if (seq !== nextSeq)
    return order('An event is missing or out of place.', `event ${nextSeq}`, `event ${seq}`);
  if (!state)
    return type === 'match-created'
      ? undefined
      : order('The record does not begin at the start.', 'match-created', type);
  if (at - paused >= state.at) return undefined;
  return order('Time runs backwards.', `${state.at} or later`, String(at - paused));
}

/** Whether `actual` says all that `expected` does. What more it says, at any depth, is passed over. */
function states(actual: unknown, expected: unknown): boolean {
  if (typeof expected !== 'object' || expected === null) return actual === expected;
  const fields: Record<string, unknown> = Object(actual);
  return Object.entries(expected).every(([name, value]) => states(fields[name], value));
}

function dutyViolation(duty: Duty, event: MatchEvent): Violation | undefined {
  const ratesUnrated = event.type === 'match-ended' && event.result !== undefined && !('result' in duty);
  if (states(event, duty) && !ratesUnrated) return undefined;
  const message =
    duty.type === event.type ? `"${duty.type}" is wrong.` : `"${duty.type}" was due, not "${event.type}".`;
  return { about: subjectOf(duty.type), message, expected: stringify(duty), actual: describe(event) };
}

function actViolation(state: MatchState, event: MatchEvent): Violation | undefined {
  const refusal = actRefusal(state, event);
  if (!refusal) return undefined;
  const { message, expected = 'an event that the rules allow', actual = describe(event) } = refusal;
  return { about: subjectOf(event.type), message, expected, actual };
}

function throwsIn(event: MatchEvent): readonly Throw[] | undefined {
  if (event.type === 'drawn') return event.throws;
  return event.type === 'thrown' ? [event.dice] : undefined;
}

/** A throw that is not known is written `?:?`. */
export function makeThrows(throws: readonly (Throw | undefined)[]): string {
  return throws.map((dice) => (dice ? makeThrow(dice) : '?:?')).join(' ');
}

/** The one part of `judge` that depends on secrets, for a checker that gets them later. */
export function throwViolation(
  state: MatchState,
  event: MatchEvent,
  secrets: Secrets,
): Violation | undefined {
  const throws = throwsIn(event);
  if (!throws) return undefined;
  const due = nextThrows(state.dice, rollersOf(state), secrets);
  // A throw that cannot be computed is let through only to wait for a secret that is not at hand yet.
  const mayWait = !schemeOf(state.dice.scheme).knowsThrows(secrets);
  const agrees = (dice: Throw, index: number): boolean => {
    const expected = due[index];
    return expected ? sameThrow(dice, expected) : mayWait;
  };
  if (throws.length === due.length && throws.every(agrees)) return undefined;
  return {
    about: 'dice',
    message: 'A throw is not the one that was committed.',
    expected: makeThrows(due),
    actual: makeThrows(throws),
  };
}

function passwordViolation(state: MatchState, event: MatchEvent): Violation | undefined {
  if (event.type !== 'match-ended') return undefined;
  const announced = state.terms.passwordHash;
  const released = event.password === null ? null : sha256Hex(event.password);
  if (announced === released) return undefined;
  const message = 'The password is not the one whose hash was announced.';
  return { about: 'password', message, expected: String(announced), actual: String(released) };
}

/**
 * Judges the next event of a match, as its clients do while they play and the verifier does afterwards.
 * Throws are checked as far as the current game's `secrets` reach.
 */
export function judge(
  previous: MatchState | undefined,
  event: MatchEvent,
  secrets: Secrets,
): Violation | undefined {
  const misplaced = stampViolation(previous, event);
  if (misplaced || !previous) return misplaced ?? termsViolation(previous, event);
  const state = afterPause(previous, event.paused);
  const duty = dutyOf(state, event.at);
  return (
    (duty ? dutyViolation(duty, event) : actViolation(state, event)) ??
    termsViolation(state, event) ??
    throwViolation(state, event, secrets) ??
    passwordViolation(state, event)
  );
}
