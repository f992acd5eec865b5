import * as z from 'zod';
import { SEATS } from '../rules/index.js';

export const MAX_OFFSET = 6;
export const MAX_SEED_TEXT = 200;

export const seatSchema = z.enum(SEATS);
export const hex32Schema = z.string().regex(/^[0-9a-f]{64}$/, 'expected 64 lower-case hex digits');
export const offsetSchema = z.int().min(1).max(MAX_OFFSET);
export const offsetsSchema = z.object({ white: offsetSchema, black: offsetSchema }).readonly();

export const fileKeySchema = z.string().regex(/^[0-9a-f]{32}$/, 'expected 32 lower-case hex digits');
/** The longest opening is a game's first, under the highest offsets. */
export const openedThrowsSchema = z
  .string()
  .regex(/^[1-6]:[1-6](?: [1-6]:[1-6]){0,15}$/, 'expected up to 16 throws, as "5:4 3:5"');

const seat = seatSchema;

/** The events by which the schemes set up a game's dice. */
export const diceEventShapes = [
  z.object({ type: z.literal('committed'), seat, commitment: hex32Schema, salt: hex32Schema.optional() }),
  z.object({ type: z.literal('uploaded'), seat, sha256: hex32Schema.optional() }),
  z.object({ type: z.literal('archive-sealed'), name: z.string().max(200), sha256: hex32Schema }),
  z.object({ type: z.literal('offset-picked'), seat, offset: offsetSchema }),
  z.object({ type: z.literal('ready'), seat, offsets: offsetsSchema }),
  z.object({ type: z.literal('offsets-frozen'), offsets: offsetsSchema }),
  z.object({
    type: z.literal('revealed'),
    seat,
    share: hex32Schema.optional(),
    throws: openedThrowsSchema.optional(),
    next: hex32Schema,
  }),
  z.object({ type: z.literal('seed-committed'), fingerprint: hex32Schema }),
  z.object({ type: z.literal('text-set'), seat, text: z.string().max(MAX_SEED_TEXT) }),
  z.object({ type: z.literal('draw-called'), seat }),
] as const;

export type DiceEvent = z.infer<(typeof diceEventShapes)[number]>;

const DICE_EVENTS = new Set<string>(diceEventShapes.map(({ shape }) => shape.type.value));

export function isDiceEvent<Event extends { type: string }>(event: Event): event is Event & DiceEvent {
  return DICE_EVENTS.has(event.type);
}
