import * as z from 'zod';
import {
  chainedEventSchema,
  countSchema,
  hex32Schema,
  matchIdSchema,
  ordinalSchema,
  seatSchema,
  signedHeadSchema,
} from '../protocol/index.js';
import { agreedTermsSchema } from './agreed-terms.js';
import { inclusionSchema } from './public-log/inclusion.js';

export const RECEIPT_FORMAT = { format: 'fairgammon-receipt', version: 1 } as const;

const receiptGameSchema = z.object({
  game: ordinalSchema,
  /** The player's own dice, as far as their scheme has these. Absent if only another device can make them. */
  sequence: z.string().optional(),
  secret: hex32Schema.optional(),
  salt: hex32Schema.optional(),
  /** The latest event that the client had when it got the signed head over both commitments. */
  heldAt: ordinalSchema.optional(),
  /** The shot archive, and the latest event that the client had when the download finished. */
  archive: z.object({ name: z.string(), base64: z.base64(), heldAt: ordinalSchema }).optional(),
  /** The last share that left this device, and the head at which it did. */
  revealed: z.object({ n: ordinalSchema, seq: ordinalSchema, hash: hex32Schema }).optional(),
});
export type ReceiptGame = z.infer<typeof receiptGameSchema>;

const alarmSchema = z.object({
  /** The event at which the server contradicted itself. */
  seq: countSchema,
  about: z.string(),
  message: z.string(),
  expected: z.string(),
  actual: z.string(),
  /** What the server sent and the client did not accept. */
  events: z.array(chainedEventSchema),
  heads: z.array(signedHeadSchema),
});
export type Alarm = z.infer<typeof alarmSchema>;

const sentCommandSchema = z.object({
  id: z.string(),
  /** What it asked for, with the fields that a signature covers. */
  act: z.record(z.string(), z.unknown()),
  /** The latest event that the client had when it first sent it. */
  after: ordinalSchema,
  /** A later entry with the same `id` says that it is void: the server refused it, or another command replaced it. */
  refused: z.literal(true).optional(),
  /** Another says that the rules allowed it, and yet the server refused it, or put it off. */
  denied: z.enum(['for-good', 'for-now']).optional(),
});
export type SentCommand = z.infer<typeof sentCommandSchema>;

/** When the device's clock read `device`, the server's, less all its downtime, read `server` at most. */
const clockReadingSchema = z.object({ server: z.number(), device: z.number() });
export type ClockReading = z.infer<typeof clockReadingSchema>;

/** What one client saw of a match, kept on its own device. */
export const receiptSchema = z.object({
  format: z.literal(RECEIPT_FORMAT.format),
  version: z.literal(RECEIPT_FORMAT.version),
  match: matchIdSchema,
  /** Null for a spectator. */
  seat: seatSchema.nullable(),
  games: z.array(receiptGameSchema),
  events: z.array(chainedEventSchema),
  heads: z.array(signedHeadSchema),
  alarm: alarmSchema.optional(),
  /** Every command of this device that asked for an act after event `commandsFrom`. */
  commands: z.array(sentCommandSchema).optional(),
  commandsFrom: countSchema.optional(),
  /** The match's place in the public log. No verdict depends on it, so a damaged one is passed over. */
  inclusion: inclusionSchema.optional().catch(undefined),
  agreed: agreedTermsSchema.optional(),
  clock: clockReadingSchema.optional(),
  /** The events by which the server's clock had run ahead of the device's, and by how much. */
  leaps: z.array(z.object({ seq: ordinalSchema, ms: countSchema })).optional(),
  /** The public keys that this device signs with. */
  keys: z.array(hex32Schema).optional(),
  /** The id of the key that the invitation said the opponent has. */
  opponentKey: z
    .string()
    .regex(/^[0-9a-f]{32}$/)
    .optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;
