import * as z from 'zod';
import { chainedEventSchema, signedHeadSchema } from './events.js';
import { noteSchema } from './notes.js';
import { errorSchema } from './refusal.js';
import { countSchema, hex32Schema, ordinalSchema, seatSchema } from './values.js';

const news = {
  events: z.array(chainedEventSchema),
  heads: z.array(signedHeadSchema),
  // A kind of note from a later version is passed over.
  notes: z
    .array(noteSchema.optional().catch(undefined))
    .transform((notes) => notes.filter((note) => note !== undefined)),
};

const clockSync = {
  /** The server's time. */
  now: countSchema,
  /** Downtime since the latest event, by which every deadline moves. */
  paused: countSchema,
};

export const serverFrameSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('welcome'),
    seat: seatSchema.nullable(),
    latest: z.object({ seq: ordinalSchema, hash: hex32Schema }),
    ...clockSync,
    ...news,
  }),
  z.object({ type: z.literal('update'), ack: z.string().optional(), ...news }),
  z.object({ type: z.literal('refused'), id: z.string().optional(), error: errorSchema }),
  z.object({ type: z.literal('time'), ...clockSync }),
]);
export type ServerFrame = z.infer<typeof serverFrameSchema>;
export type Welcome = Extract<ServerFrame, { type: 'welcome' }>;
export type Update = Extract<ServerFrame, { type: 'update' }>;

/** WebSocket close codes. A client reconnects after any but `refused`, `replaced` and `finished`. */
export const CLOSE = {
  restarting: 1012,
  tryLater: 1013,
  refused: 4000,
  replaced: 4001,
  noHello: 4002,
  finished: 4003,
} as const;
