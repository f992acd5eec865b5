import * as z from 'zod';
import { LIMITS } from './limits.js';
import {
  type ActSignature,
  actSignatureSchema,
  countSchema,
  fileKeySchema,
  hex32Schema,
  lineSchema,
  offsetSchema,
  offsetsSchema,
  openedThrowsSchema,
  ordinalSchema,
  stepsSchema,
  tokenSchema,
  winValueSchema,
} from './values.js';

/** A player's part of a throw: a `share` under live dice, and `throws` under sealed ones. */
const shareShape = { share: hex32Schema.optional(), throws: openedThrowsSchema.optional() };

/** With no stray bits before the padding, so that each file has one spelling. */
const fileSchema = z.base64().regex(/(?:[^=]|[AQgw]==|[AEIMQUYcgkosw048]=)$/, 'expected base64');

/** Commands that become events of the match. */
const matchCommandShapes = [
  z.object({ type: z.literal('commit'), commitment: hex32Schema, salt: hex32Schema.optional() }),
  z.object({ type: z.literal('upload'), sequence: z.string().optional(), file: fileSchema.optional() }),
  z.object({ type: z.literal('offset'), offset: offsetSchema }),
  z.object({ type: z.literal('ready'), offsets: offsetsSchema }),
  z.object({ type: z.literal('roll'), ...shareShape, next: hex32Schema.optional() }),
  z.object({ type: z.literal('reveal'), ...shareShape, next: hex32Schema }),
  z.object({ type: z.literal('give-key'), game: ordinalSchema, fileKey: fileKeySchema }),
  z.object({ type: z.literal('play'), steps: stepsSchema }),
  z.object({ type: z.literal('double') }),
  z.object({ type: z.literal('take') }),
  z.object({ type: z.literal('drop') }),
  z.object({ type: z.literal('offer-resignation'), value: winValueSchema }),
  z.object({ type: z.literal('accept-resignation') }),
  z.object({ type: z.literal('decline-resignation') }),
  z.object({ type: z.literal('pause'), wanted: z.boolean() }),
  z.object({ type: z.literal('resign-match') }),
] as const;
export const matchCommandSchema = z.discriminatedUnion('type', matchCommandShapes);
export type MatchCommand = z.infer<typeof matchCommandSchema>;

/** Commands that leave the match's chain as it is. */
const asideShapes = [
  z.object({ type: z.literal('chat'), text: lineSchema(LIMITS.chatLength) }),
  z.object({ type: z.literal('rematch') }),
  z.object({ type: z.literal('sign') }),
] as const;
export type Command = MatchCommand | z.infer<(typeof asideShapes)[number]>;

/** A command as it travels. */
export type SignedCommand = Command & ActSignature;

function signable<Shape extends z.ZodObject>(shape: Shape): Shape {
  return shape.extend(actSignatureSchema.shape) as z.ZodObject as Shape;
}

const helloSchema = z.object({
  type: z.literal('hello'),
  /** Without one, the socket watches. */
  token: tokenSchema.optional(),
  /** What this device has to open sealed dice with: its public key, and the commitment of the last dice that it kept. */
  holds: z.object({ key: hex32Schema, commitment: hex32Schema.optional() }).optional(),
  /** The last event that the client already has. */
  after: countSchema.max(LIMITS.eventsInMatch * 2).default(0),
});
export type Hello = z.infer<typeof helloSchema>;

export const clientFrameSchema = z.discriminatedUnion('type', [
  helloSchema,
  z.object({ type: z.literal('ping') }),
  ...matchCommandShapes.map(signable),
  ...asideShapes,
]);
