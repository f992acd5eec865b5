import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod';
import { sha256Hex } from '../game/dice/index.js';
import { advance, isDue, judge, type MatchState } from '../game/match/index.js';
import {
  type ChainedEvent,
  chainedEventSchema,
  describeIssue,
  hex32Schema,
  ordinalSchema,
} from '../game/protocol/index.js';
import { CHAIN_START, linkViolation } from '../game/record/chain.js';
import { type OfflineMatch, SAVED_LEVELS } from './match.js';

const FORMAT = 'fairgammon-offline';
const VERSION = 1;

const headerSchema = z.object({ format: z.literal(FORMAT), version: ordinalSchema });

const savedSchema = headerSchema.extend({
  level: z.enum(SAVED_LEVELS),
  shownGame: ordinalSchema,
  helped: z.array(ordinalSchema).default([]),
  seeds: z.array(hex32Schema),
  events: z.array(chainedEventSchema),
});

/** Its message never holds a seed, or a roll that is still to come. */
export class UnreadableSaveError extends Error {
  override readonly name = 'UnreadableSaveError';
  readonly code: 'damaged' | 'newer';

  constructor(code: UnreadableSaveError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

function damaged(message: string): UnreadableSaveError {
  return new UnreadableSaveError('damaged', message);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which holds the seeds.
    throw damaged('It is not valid JSON.');
  }
}

function checked<Value>(schema: z.ZodType<Value>, json: unknown): Value {
  const { data, error } = schema.safeParse(json);
  if (error) throw damaged(`${describeIssue(error)}.`);
  return data;
}

/** Holds every event to its hash and to the rules, and every roll to its game's seed. */
function replay(events: readonly ChainedEvent[], seeds: readonly Uint8Array[]): MatchState {
  let state: MatchState | undefined;
  for (const [index, event] of events.entries()) {
    const seed = state && seeds[state.game - 1];
    const violation =
      linkViolation(events[index - 1]?.hash ?? CHAIN_START, event) ?? judge(state, event, { seed });
    if (violation) throw damaged(`Event ${event.seq}: ${violation.message}`);
    if (event.type === 'seed-committed' && (!seed || sha256Hex(seed) !== event.fingerprint)) {
      throw damaged(`The seed of game ${state?.game} does not match its fingerprint.`);
    }
    state = advance(state, event);
  }
  if (state?.terms.dice !== 'seeded') throw damaged('It holds no match on seeded dice.');
  if (isDue(state, { now: state.at, paused: 0 })) throw damaged('Its last events are missing.');
  if (seeds.length !== state.game) throw damaged(`It has ${seeds.length} seeds for ${state.game} games.`);
  return state;
}

export function makeSaved({ level, shownGame, helped, seeds, events }: OfflineMatch): string {
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    level,
    shownGame,
    ...(helped.length > 0 && { helped }),
    seeds: seeds.map(bytesToHex),
    events,
  });
}

/** Throws an `UnreadableSaveError` that names the first thing wrong. */
export function parseSaved(text: string): OfflineMatch {
  const json = parseJson(text);
  const { version } = checked(headerSchema, json);
  if (version > VERSION) {
    throw new UnreadableSaveError(
      'newer',
      `It is in format ${version}, and this version reads up to ${VERSION}.`,
    );
  }
  const { level, shownGame, helped, events, seeds: hexSeeds } = checked(savedSchema, json);
  const seeds = hexSeeds.map(hexToBytes);
  const state = replay(events, seeds);
  if (shownGame > state.game) throw damaged(`It has no game ${shownGame}.`);
  return { level, events, state, seeds, shownGame, helped };
}
