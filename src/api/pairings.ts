import * as z from 'zod';
import { ONLINE_SCHEMES } from '../game/dice/scheme.js';
import {
  CLOCK_PRESETS,
  CLOCKS,
  MATCH_STATES,
  matchLengthSchema,
  nameSchema,
  RESULT_REASONS,
  scoreSchema,
  seatedPlayerSchema,
  seatSchema,
  variantSchema,
} from '../game/protocol/index.js';

export const PAIRING_LIMITS = {
  refLength: 200,
  idempotencyKeyLength: 255,
  daysAhead: 366,
  pageSize: 100,
} as const;

export const DEFAULT_CHECK_IN_MINUTES = 15;

/** The cursor before the first result. */
export const FEED_START = '0';

export const idSchema = z.string().regex(/^[\w-]{1,64}$/, 'expected an id that this server gave');

const refSchema = z
  .string()
  .max(PAIRING_LIMITS.refLength)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'must have no control characters')
  .nullish()
  .describe('Your own reference. It comes back as it is, and players never see it');

const timeSchema = z.iso
  .datetime({ offset: true, error: 'expected an ISO 8601 time with its zone, such as 2030-05-17T19:30:00Z' })
  .nullish();

const entrantSchema = z.strictObject({
  name: nameSchema,
  ref: refSchema,
  bot: z.boolean().nullish().describe('A program takes this seat, and is labelled so'),
});

/** Strict, because a misspelt `checkInBy` would otherwise cost somebody a match. Null counts as left out. */
export const pairingRequestSchema = z.strictObject({
  white: entrantSchema,
  black: entrantSchema,
  variant: variantSchema,
  length: matchLengthSchema.describe('Points needed to win'),
  dice: z.enum(ONLINE_SCHEMES).nullish().describe('Default: sealed, if the server offers it'),
  cube: z.boolean().nullish().describe('Default: on in backgammon, off in long nardy'),
  clock: z.enum(CLOCK_PRESETS).nullish().describe('Default: standard'),
  privateChat: z.boolean().nullish().describe('False lets spectators read the chat. Default: true'),
  ref: refSchema,
  opensAt: timeSchema.describe('The match starts no earlier. Default: now'),
  checkInBy: timeSchema.describe(
    `Whoever has not come by then loses. Default: ${DEFAULT_CHECK_IN_MINUTES} minutes after it opens`,
  ),
});
export type PairingRequest = z.infer<typeof pairingRequestSchema>;

const accessSchema = z.object({
  token: z.string().describe('Checks in, and then holds the seat in the match'),
  url: z.string().describe("The player's link, which has the token in it"),
});

export const pairingTicketSchema = z.object({
  id: z.string(),
  seats: z.object({ white: accessSchema, black: accessSchema }),
});
export type PairingTicket = z.infer<typeof pairingTicketSchema>;

const playerSchema = z.object({ name: z.string(), bot: z.boolean() });
const sideSchema = playerSchema.extend({ ref: z.string().nullable() });
const matchSchema = z.string().nullable().describe("The match's id, if one was made");

const outcomeSchema = z.object({
  match: matchSchema,
  winner: seatSchema.nullable(),
  reason: z.enum(RESULT_REASONS),
  score: scoreSchema,
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const resultSchema = outcomeSchema.extend({
  id: z.string().describe('Also its `webhook-id`'),
  pairing: z.string(),
  ref: z.string().nullable(),
  white: sideSchema,
  black: sideSchema,
  endedAt: z.iso.datetime(),
});
export type Result = z.infer<typeof resultSchema>;

/** The body of a webhook. Check its signature with any Standard Webhooks library. */
export interface ResultMessage {
  readonly type: 'result';
  readonly timestamp: string;
  readonly service: string;
  readonly data: Result;
}

export const resultPageSchema = z.object({
  results: z.array(resultSchema).describe('Oldest first'),
  next: z.string().describe('The cursor to ask with next, also when this page is empty'),
});
export type ResultPage = z.infer<typeof resultPageSchema>;

export const termsSchema = z.object({
  variant: variantSchema,
  length: matchLengthSchema,
  dice: z.enum(ONLINE_SCHEMES),
  cube: z.boolean(),
  clock: z.enum(CLOCKS),
  privateChat: z.boolean(),
});

const standingSchema = termsSchema.extend({
  id: z.string(),
  state: z.enum(MATCH_STATES),
  opensAt: z.iso.datetime(),
  checkInBy: z.iso.datetime(),
  match: matchSchema,
});

const attendeeSchema = sideSchema.extend({
  seenAt: z.iso.datetime().nullable().describe('About when this player last checked in'),
});

export const pairingSchema = standingSchema.extend({
  ref: z.string().nullable(),
  createdAt: z.iso.datetime(),
  white: attendeeSchema,
  black: attendeeSchema,
  result: resultSchema.nullable(),
});
export type Pairing = z.infer<typeof pairingSchema>;

export const pairingQuerySchema = z.object({
  state: z.enum(MATCH_STATES).optional(),
  before: idSchema.optional().describe('The `next` of the page before'),
});
export type PairingQuery = z.infer<typeof pairingQuerySchema>;

export const pairingPageSchema = z.object({
  pairings: z.array(pairingSchema).describe('Newest first'),
  next: z.string().nullable().describe('Null on the last page'),
});
export type PairingPage = z.infer<typeof pairingPageSchema>;

/** A pairing as one of its players may see it: without the host's references. */
export const appointmentSchema = standingSchema.extend({
  seat: seatSchema,
  rated: z.boolean(),
  isArranged: z.boolean().describe('A host or a tournament has made it, so a player who does not come loses'),
  isHeldUp: z
    .boolean()
    .optional()
    .describe('Maintenance is on, or has made it wait. Nobody loses it by not coming'),
  white: seatedPlayerSchema,
  black: seatedPlayerSchema,
  result: outcomeSchema.nullable(),
  now: z.iso.datetime().describe("The server's time"),
});
export type Appointment = z.infer<typeof appointmentSchema>;

export const checkInSchema = z.object({
  match: z.string().nullable().describe('Null until both players are there and the pairing is open'),
});
