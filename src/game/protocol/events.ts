import * as z from 'zod';
import { diceEventShapes } from '../dice/events.js';
import { SCHEMES } from '../dice/scheme.js';
import { LIMITS } from './limits.js';
import {
  actSignatureSchema,
  countSchema,
  fileKeySchema,
  hex32Schema,
  matchIdSchema,
  matchLengthSchema,
  ordinalSchema,
  scoreSchema,
  seatSchema as seat,
  signatureSchema,
  stepsSchema,
  throwSchema,
  variantSchema,
  winValueSchema,
} from './values.js';

export const CLOCK_PRESETS = ['fast', 'standard', 'relaxed'] as const;
/** Friends may also play with no clock. */
export const CLOCKS = [...CLOCK_PRESETS, 'none'] as const;
export type ClockPreset = (typeof CLOCKS)[number];

export const GAME_ENDINGS = ['bearoff', 'drop', 'resignation'] as const;
export type GameEnding = (typeof GAME_ENDINGS)[number];

export const END_REASONS = [
  'score',
  'resignation',
  'timeout',
  'abandoned',
  'cancelled',
  'aborted',
  'expired',
] as const;
export type EndReason = (typeof END_REASONS)[number];

/** A result may also be one of absence, which no event records. */
export const RESULT_REASONS = [...END_REASONS, 'walkover', 'no-show'] as const;
export type ResultReason = (typeof RESULT_REASONS)[number];

const playerSchema = z.object({ name: z.string().max(LIMITS.nameLength), bot: z.boolean() });
export type Player = z.infer<typeof playerSchema>;

const clockTermsSchema = z.object({
  preset: z.enum(CLOCKS),
  delayMs: countSchema,
  reserveMs: countSchema,
});
export type ClockTerms = z.infer<typeof clockTermsSchema>;

/** How long the match waits for an opponent, for sequences, for offsets and before a game; and its longest life. */
const timingSchema = z.object({
  joinMs: countSchema,
  setupMs: countSchema,
  offsetMs: countSchema,
  startMs: countSchema,
  lifetimeMs: countSchema,
  /** Between friends: how long the first game waits for both to be there, in place of `setupMs`. */
  meetMs: countSchema.optional(),
  /** Between friends: how long a pause may last. Without it there is none. */
  pauseMs: countSchema.optional(),
});
export type Timing = z.infer<typeof timingSchema>;

/** All that is fixed when a match is created. Offline there is no clock, timing or password. */
export const termsSchema = z.object({
  id: matchIdSchema,
  number: ordinalSchema,
  variant: variantSchema,
  length: matchLengthSchema,
  cube: z.boolean(),
  dice: z.enum(SCHEMES),
  listed: z.boolean(),
  clock: clockTermsSchema.nullable(),
  timing: timingSchema.nullable(),
  passwordHash: hex32Schema.nullable(),
});
export type Terms = z.infer<typeof termsSchema>;

/** What happens on the board, whatever makes the dice. */
const tableEventShapes = [
  z.object({ type: z.literal('drawn'), throws: z.array(throwSchema).min(1).max(2).readonly() }),
  z.object({ type: z.literal('thrown'), seat, dice: throwSchema }),
  z.object({ type: z.literal('played'), seat, steps: stepsSchema }),
  z.object({ type: z.literal('doubled'), seat }),
  z.object({ type: z.literal('took'), seat }),
  z.object({ type: z.literal('dropped'), seat }),
  z.object({ type: z.literal('resignation-offered'), seat, value: winValueSchema }),
  z.object({ type: z.literal('resignation-accepted'), seat }),
  z.object({ type: z.literal('resignation-declined'), seat }),
] as const;
export type TableEvent = z.infer<(typeof tableEventShapes)[number]>;

/** All that a rating takes from a match. It is in the last event, whose hash is in the public log. */
export const ratedResultSchema = z.object({
  variant: variantSchema,
  length: matchLengthSchema,
  white: z.object({ member: ordinalSchema, bot: z.boolean() }),
  black: z.object({ member: ordinalSchema, bot: z.boolean() }),
  /** Also one whose opponent backed out before the dice were bound. With null, no rating changes. */
  winner: seat.nullable(),
});
export type RatedResult = z.infer<typeof ratedResultSchema>;

/** The lasting number of the member who takes the seat. */
const member = ordinalSchema.optional();

const lifeEventShapes = [
  z.object({
    type: z.literal('match-created'),
    terms: termsSchema,
    white: playerSchema,
    /** The server checks and stores players' signatures. */
    takesSignatures: z.boolean().optional(),
    /** It takes no act without one. */
    requiresSignatures: z.boolean().optional(),
    member,
    rated: z.boolean().optional(),
    /** What the match is played for, so that it cannot be passed off as another. */
    occasion: z.string().max(200).optional(),
  }),
  z.object({ type: z.literal('player-joined'), black: playerSchema, member }),
  z.object({
    type: z.literal('game-opened'),
    game: ordinalSchema,
    gameId: ordinalSchema,
    crawford: z.boolean(),
  }),
  z.object({ type: z.literal('game-started') }),
  z.object({
    type: z.literal('game-ended'),
    winner: seat,
    points: ordinalSchema,
    by: z.enum(GAME_ENDINGS),
    score: scoreSchema,
  }),
  z.object({ type: z.literal('game-annulled') }),
  z.object({ type: z.literal('key-given'), seat, game: ordinalSchema, fileKey: fileKeySchema }),
  z.object({ type: z.literal('pause-wanted'), seat, wanted: z.boolean() }),
  z.object({ type: z.literal('match-resigned'), seat }),
  z.object({ type: z.literal('match-aborted'), reason: z.string().max(LIMITS.reasonLength) }),
  // Fixes the outcome of a match whose end waits for keys, so that it is safe to give them.
  z.object({ type: z.literal('match-decided'), winner: seat.nullable(), reason: z.enum(END_REASONS) }),
  z.object({
    type: z.literal('match-ended'),
    winner: seat.nullable(),
    reason: z.enum(END_REASONS),
    score: scoreSchema,
    password: z.string().max(64).nullable(),
    result: ratedResultSchema.optional(),
  }),
] as const;

const eventBodySchema = z.discriminatedUnion('type', [
  ...lifeEventShapes,
  ...diceEventShapes,
  ...tableEventShapes,
]);

/** What happened, before it is given a place and a time. */
export type EventBody = z.infer<typeof eventBodySchema>;

const stampSchema = actSignatureSchema.extend({
  seq: ordinalSchema,
  /** The server's time, in epoch milliseconds. */
  at: countSchema,
  /** How many milliseconds since the previous event the server was down for. */
  paused: ordinalSchema.optional(),
});

export type MatchEvent = EventBody & z.infer<typeof stampSchema>;
export type EventOf<Type extends EventBody['type']> = Extract<MatchEvent, { type: Type }>;

/** An event with the hash that ties it to all before it. */
export type ChainedEvent = MatchEvent & { readonly hash: string };

const linkSchema = stampSchema.extend({ hash: hex32Schema });

/** The form that `chainedEventSchema` checks, in terms that JSON Schema has. */
export const chainedEventForm = linkSchema.and(eventBodySchema);

/** Checks the form and leaves the object as it is: a field that a later version adds is part of the hash. */
export const chainedEventSchema: z.ZodType<ChainedEvent> = z.custom<ChainedEvent>().check((context) => {
  const issues = linkSchema.safeParse(context.value).error ?? eventBodySchema.safeParse(context.value).error;
  for (const { path, message } of issues?.issues ?? []) {
    context.issues.push({ code: 'custom', path, message, input: context.value });
  }
});

export const signedHeadSchema = z.object({
  match: matchIdSchema,
  seq: ordinalSchema,
  hash: hex32Schema,
  /** The Ed25519 public key. */
  key: hex32Schema,
  signature: signatureSchema,
});
export type SignedHead = z.infer<typeof signedHeadSchema>;
