// A player's kept matches, in the one form that a device, a file and the server all hold, and how two copies merge.
import { stringify } from 'safe-stable-stringify';
import * as z from 'zod';
import { countSchema, ordinalSchema, seatSchema, variantSchema } from '../game/protocol/values.js';

const MIB = 2 ** 20;

export const PROGRESS_VERSION = 1;
export const PROGRESS_FORMAT = 'fairgammon-progress';

export const PROGRESS_LIMITS = {
  /** Of one entry as JSON. A 7-point match takes about 5 KiB. */
  entryBytes: MIB,
  /** The latest answers to the problems of one match. */
  attempts: 2000,
  nameLength: 100,
  /** What the server keeps for one member. `entries` counts removals too. */
  matches: 5000,
  entries: 20_000,
  bytes: 25 * MIB,
  /** One request or answer holds so many entries, and stops at the one that takes it past these bytes. */
  pageEntries: 100,
  /** Small, since a move on the embedded database waits for the page that is being stored. */
  pageBytes: MIB / 32,
  requestsPerMinute: 120,
  fileBytes: 64 * MIB,
  fileMatches: 20_000,
} as const;

/** Up to the year 9999, so that any can be shown as a date. */
const timeSchema = countSchema.max(253_402_300_799_999).describe('In epoch milliseconds');
const smallSchema = countSchema.max(2 ** 30);
const nameSchema = z.string().max(PROGRESS_LIMITS.nameLength);

const packedGameSchema = z.object({
  score: z.object({ white: smallSchema, black: smallSchema }).describe('Before the game'),
  cube: z.boolean(),
  crawford: z.boolean(),
  acts: z.string().describe('Such as `w 31 8/5 6/5,b doubled,w took`'),
  winner: seatSchema.nullable(),
  points: smallSchema,
  isResigned: z.boolean().optional(),
});
export type PackedGame = z.infer<typeof packedGameSchema>;

const unreadSchema = z.object({
  cause: z.enum(['illegal-move', 'ambiguous-move', 'missing-move', 'unreadable-line', 'after-the-end']),
  game: smallSchema,
  line: smallSchema,
  text: z.string().max(100),
});

const packedMatchSchema = z.object({
  source: z.enum(['mat', 'sgf', 'record', 'log', 'journal']),
  variant: variantSchema,
  length: countSchema.max(64).describe('0 for a money session'),
  jacoby: z.boolean(),
  names: z.object({ white: nameSchema, black: nameSchema }),
  games: z.array(packedGameSchema).min(1).max(500),
  unread: z.array(unreadSchema).max(500).optional().describe('Where the file could be followed no further'),
  forfeited: seatSchema.optional().describe('Who gave the match up, or lost it on time'),
});
export type PackedMatch = z.infer<typeof packedMatchSchema>;

const attemptSchema = z.object({
  problem: z.string().regex(/^[0-9a-f]{16}$/),
  at: timeSchema,
  isRight: z.boolean(),
});
export type Attempt = z.infer<typeof attemptSchema>;

const keptSchema = z.object({
  playedAt: timeSchema,
  player: z.enum(['white', 'black', 'neither', 'unknown']).describe('Which of the two the user is'),
  revision: smallSchema.describe(
    '0 while `player` is a guess, 1 for a match played here, and more with each choice',
  ),
  match: packedMatchSchema,
  attempts: z.array(attemptSchema).max(PROGRESS_LIMITS.attempts),
});
export type Kept = z.infer<typeof keptSchema>;

export const entrySchema = z.object({
  version: z.literal(PROGRESS_VERSION),
  id: z
    .string()
    .regex(/^[0-9a-f]{24}$/)
    .describe('A hash of what was played'),
  life: smallSchema.describe('How often the match was added again after its removal'),
  kept: keptSchema.nullable().describe('Null once the match is removed'),
});
export type Entry = z.infer<typeof entrySchema>;

export const exchangeSchema = z.object({
  member: ordinalSchema.describe('Whose entries these are. It must be the member who is signed in'),
  cursor: z.string().max(64).nullable().describe('From the last answer, or null at first'),
  entries: z.array(entrySchema).max(PROGRESS_LIMITS.pageEntries),
});

export const exchangedSchema = z.object({
  entries: z.array(entrySchema).describe('What has changed since the cursor, as the server now has it'),
  cursor: z.string(),
  hasMore: z.boolean(),
  isReset: z
    .boolean()
    .describe('The server was restored from a backup since the cursor. Send everything again'),
  noRoomFor: z.array(z.string()).describe('The ids of entries that would pass a limit, and were not stored'),
});
export type Exchanged = z.infer<typeof exchangedSchema>;

export interface ProgressFile {
  readonly format: typeof PROGRESS_FORMAT;
  readonly version: typeof PROGRESS_VERSION;
  readonly entries: readonly Entry[];
}

/** Removals stay out of it, so that importing a file never takes a match away. */
export function progressFileOf(entries: readonly Entry[]): ProgressFile {
  return { format: PROGRESS_FORMAT, version: PROGRESS_VERSION, entries: entries.filter(({ kept }) => kept) };
}

export function bytesOf(entry: Entry): number {
  return new TextEncoder().encode(JSON.stringify(entry)).length;
}

/** Whatever the order of their fields. */
export function isSameEntry(one: Entry, other: Entry | undefined): boolean {
  return other !== undefined && stringify(one) === stringify(other);
}

function compareText(one = '', other = ''): number {
  return Number(one > other) - Number(one < other);
}

function mergeAttempts(attempts: readonly Attempt[]): Attempt[] {
  const byText = new Map(attempts.map((attempt) => [stringify(attempt), attempt]));
  return [...byText]
    .sort(([oneText, one], [otherText, other]) => one.at - other.at || compareText(oneText, otherText))
    .map(([, attempt]) => attempt)
    .slice(-PROGRESS_LIMITS.attempts);
}

function mergeKept(one: Kept, other: Kept): Kept {
  const lead =
    one.revision - other.revision ||
    Number(other.player === 'unknown') - Number(one.player === 'unknown') ||
    other.playedAt - one.playedAt ||
    compareText(stringify([one.player, one.match]), stringify([other.player, other.match]));
  return { ...(lead >= 0 ? one : other), attempts: mergeAttempts([...one.attempts, ...other.attempts]) };
}

/**
 * Two copies of one entry as one. Order and repetition make no difference, and no clock decides what stays, so
 * all devices end up alike. A removal beats every copy of its life, and the answers of both copies are kept.
 */
export function mergeEntries(one: Entry, other: Entry = one): Entry {
  if (one.life !== other.life) return mergeEntries(one.life > other.life ? one : other);
  return { ...one, kept: one.kept && other.kept && mergeKept(one.kept, other.kept) };
}

/** An entry that the user adds on purpose, as it must be to merge with the known copy, or to undo its removal. */
export function revive(entry: Entry, known: Entry | undefined): Entry {
  // It may be the opponent's copy, so it has no say in which player the user is once that is more than a guess.
  if (known?.kept?.revision)
    return { ...known, kept: { ...known.kept, attempts: entry.kept?.attempts ?? [] } };
  return known ? { ...entry, life: known.life + (known.kept ? 0 : 1) } : entry;
}
