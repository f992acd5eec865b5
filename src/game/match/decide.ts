import { nextThrows, type Secrets, sha256Hex } from '../dice/index.js';
import type { EventBody, MatchEvent, Refusal } from '../protocol/index.js';
import type { Throw } from '../rules/index.js';
import { actRefusal } from './act-refusal.js';
import type { Act } from './acts.js';
import { type Duty, dutyOf } from './duty.js';
import { evolve } from './evolve.js';
import { afterPause, type MatchState, rollersOf } from './state.js';

/** Whoever runs the match, a server or the offline app: the holder of all that is not public. */
export interface House {
  secrets(state: MatchState): Secrets;
  password(): string | null;
  newGameId(state: MatchState): Promise<number>;
  lockArchive(state: MatchState): Promise<{ name: string; sha256: string }>;
}

export interface Moment {
  readonly now: number;
  /** Downtime since the latest event. */
  readonly paused: number;
}

/** Each new event with the state after it. */
export type Decision = readonly { readonly event: MatchEvent; readonly state: MatchState }[];

/** Stands in for the dice while a roll is judged, so that a refused roll never touches a secret. */
const UNTHROWN: Throw = [1, 1];

function known<Secret>(secret: Secret | undefined): Secret {
  if (secret === undefined) throw new Error('The house lacks a secret of the current game.');
  return secret;
}

function throwsFor(state: MatchState, house: House): Throw[] {
  return nextThrows(state.dice, rollersOf(state), house.secrets(state)).map(known);
}

async function perform(state: MatchState, duty: Duty, house: House): Promise<EventBody> {
  switch (duty.type) {
    case 'game-opened':
      return { ...duty, gameId: await house.newGameId(state) };
    case 'archive-sealed':
      return { ...duty, ...(await house.lockArchive(state)) };
    case 'seed-committed':
      return { ...duty, fingerprint: sha256Hex(known(house.secrets(state).seed)) };
    case 'drawn':
      return { ...duty, throws: throwsFor(state, house) };
    case 'thrown':
      return { type: 'thrown', seat: duty.seat, dice: known(throwsFor(state, house)[0]) };
    case 'match-ended':
      return { ...duty, password: house.password() };
    default:
      return duty;
  }
}

/** Why this act is refused. The house must be up to date: see `isDue`. */
export function refusalOf(state: MatchState, act: Act): Refusal | undefined {
  return actRefusal(state, act.type === 'thrown' ? { type: 'thrown', seat: act.seat, dice: UNTHROWN } : act);
}

/** Whether the house owes something, such as the end of a game on time, that goes before any act. */
export function isDue(state: MatchState, { now, paused }: Moment): boolean {
  return dutyOf(afterPause(state, paused), now) !== undefined;
}

/** The events of an act that `refusalOf` allows, if there is one, and of all that the house then owes. */
export async function decide(
  start: MatchState,
  act: Act | undefined,
  moment: Moment,
  house: House,
): Promise<Decision> {
  // A node whose clock is behind must not make time run backwards.
  const at = Math.max(moment.now, start.at + moment.paused);
  const decision: Decision[number][] = [];
  let state = start;
  const record = (body: EventBody): void => {
    const event: MatchEvent = { seq: state.seq + 1, at, ...body };
    if (state === start && moment.paused > 0) event.paused = moment.paused;
    state = evolve(state, event);
    decision.push({ event, state });
  };

  if (act) record(act.type === 'thrown' ? await perform(state, act, house) : act);
  for (;;) {
    const duty = dutyOf(state === start ? afterPause(start, moment.paused) : state, at);
    if (!duty) return decision;
    record(await perform(state, duty, house));
  }
}
