import { MAX_SEED_TEXT, randomSeed } from '../game/dice/index.js';
import {
  type Act,
  actOf,
  decide,
  type House,
  initialState,
  type MatchState,
  refusalOf,
} from '../game/match/index.js';
import {
  type ChainedEvent,
  type EventOf,
  type MatchCommand,
  type MatchEvent,
  RefusedError,
  refused,
} from '../game/protocol/index.js';
import { CHAIN_START, linkTo } from '../game/record/chain.js';
import type { Seat, Variant } from '../game/rules/index.js';

export const PLAYER: Seat = 'white';
export const COMPUTER: Seat = 'black';

/** The computer's levels, as saved matches name them. */
export const SAVED_LEVELS = ['beginner', 'intermediate', 'expert'] as const;

export interface OfflineSettings {
  readonly variant: Variant;
  readonly length: number;
  readonly cube: boolean;
  readonly level: (typeof SAVED_LEVELS)[number];
}

/** A match against the computer. Every change makes a new object. */
export interface OfflineMatch {
  readonly level: OfflineSettings['level'];
  readonly events: readonly ChainedEvent[];
  readonly state: MatchState;
  /** One for each game so far. To show one, ask `revealOf`, which withholds that of a running game. */
  readonly seeds: readonly Uint8Array[];
  /** The game in front of the player. The reducer opens the next at once, but this waits for `goOn`. */
  readonly shownGame: number;
  /** The games in which the player had hints or warnings. */
  readonly helped: readonly number[];
}

/** Where time and chance come from. */
export interface Device {
  now(): number;
  newSeed(): Uint8Array;
}

const THIS_DEVICE: Device = { now: Date.now, newSeed: randomSeed };

/** Adds a seed to `seeds` when a game first asks for one. */
function houseOf(seeds: Uint8Array[], device: Device): House {
  return {
    secrets({ game }) {
      const seed = seeds[game - 1] ?? device.newSeed();
      seeds[game - 1] = seed;
      return { seed };
    },
    password: () => null,
    newGameId: async ({ game }) => game + 1,
    lockArchive: () => Promise.reject(new Error('Seeded dice have no archive.')),
  };
}

function append(events: readonly ChainedEvent[], event: MatchEvent): readonly ChainedEvent[] {
  return [...events, { ...event, hash: linkTo(events.at(-1)?.hash ?? CHAIN_START, event).hash }];
}

async function perform(match: OfflineMatch, act: Act, device: Device): Promise<OfflineMatch> {
  const refusal = refusalOf(match.state, act);
  if (refusal) throw new RefusedError(refusal);
  const seeds = [...match.seeds];
  const decision = await decide(match.state, act, { now: device.now(), paused: 0 }, houseOf(seeds, device));
  return {
    ...match,
    seeds,
    events: decision.map(({ event }) => event).reduce(append, match.events),
    state: decision.at(-1)?.state ?? match.state,
  };
}

/** The new match shows its first fingerprint, and waits for `callDraw`. */
export function startMatch(
  { level, ...terms }: OfflineSettings,
  device = THIS_DEVICE,
): Promise<OfflineMatch> {
  const created: EventOf<'match-created'> = {
    seq: 1,
    at: device.now(),
    type: 'match-created',
    terms: {
      ...terms,
      id: 'offline',
      number: 1,
      dice: 'seeded',
      listed: false,
      clock: null,
      timing: null,
      passwordHash: null,
    },
    white: { name: 'Player', bot: false },
  };
  const start = { events: append([], created), state: initialState(created) };
  const match = { ...start, level, seeds: [], shownGame: 1, helped: [] };
  return perform(match, { type: 'player-joined', black: { name: 'Computer', bot: true } }, device);
}

/** Mixes the player's text, if there is one, into the seed, and draws for the first move. */
export async function callDraw(
  match: OfflineMatch,
  text: string,
  device = THIS_DEVICE,
): Promise<OfflineMatch> {
  if (text.length > MAX_SEED_TEXT) {
    throw refused('malformed', `A text has at most ${MAX_SEED_TEXT} characters.`);
  }
  const ready = text === '' ? match : await perform(match, { type: 'text-set', seat: PLAYER, text }, device);
  return perform(ready, { type: 'draw-called', seat: PLAYER }, device);
}

/** Rejects with a `RefusedError` what the rules do not allow. */
export function sendCommand(
  match: OfflineMatch,
  seat: Seat,
  command: MatchCommand,
  device = THIS_DEVICE,
): Promise<OfflineMatch> {
  return perform(match, actOf(match.state, seat, command), device);
}

/** Leaves a finished game's reveal for the next game. */
export function goOn(match: OfflineMatch): OfflineMatch {
  return { ...match, shownGame: match.state.game };
}

/** Notes, for its journal, that the player had help in the running game. */
export function withHelp(match: OfflineMatch): OfflineMatch {
  const { helped, state } = match;
  return helped.includes(state.game) ? match : { ...match, helped: [...helped, state.game] };
}

export function settingsOf({ level, state: { terms } }: OfflineMatch): OfflineSettings {
  return { variant: terms.variant, length: terms.length, cube: terms.cube, level };
}
