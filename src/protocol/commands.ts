import * as z from 'zod';
import { LIMITS } from './limits.js';
import type { Refusal } from './refusal.js';
import {
  type ActSignature,
  actSignatureSchema,
  countSchema,
  describeIssue,
  hex32Schema,
  lineSchema,
  offsetSchema,
  offsetsSchema,
  stepsSchema,
  tokenSchema,
  winValueSchema,
} from './values.js';

/** Commands that become events of the match. */
const matchCommandShapes = [
  z.object({ type: z.literal('commit'), commitment: hex32Schema }),
  z.object({ type: z.literal('upload'), sequence: z.string() }),
  z.object({ type: z.literal('offset'), offset: offsetSchema }),
  z.object({ type: z.literal('ready'), offsets: offsetsSchema }),
  z.object({ type: z.literal('roll'), share: hex32Schema.optional(), next: hex32Schema.optional() }),
  z.object({ type: z.literal('reveal'), share: hex32Schema, next: hex32Schema }),
  z.object({ type: z.literal('play'), steps: stepsSchema }),
  z.object({ type: z.literal('double') }),
  z.object({ type: z.literal('take') }),
  z.object({ type: z.literal('drop') }),
  z.object({ type: z.literal('offer-resignation'), value: winValueSchema }),
  z.object({ type: z.literal('accept-resignation') }),
  z.object({ type: z.literal('decline-resignation') }),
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

export function isMatchCommand<Given extends Command>(command: Given): command is Given & MatchCommand {
  return asideShapes.every(({ shape }) => shape.type.value !== command.type);
}

/** A command as it travels. */
export type SignedCommand = Command & ActSignature;

function signable<Shape extends z.ZodObject>(shape: Shape): Shape {
  return shape.extend(actSignatureSchema.shape) as z.ZodObject as Shape;
}

const helloSchema = z.object({
  type: z.literal('hello'),
  /** Without one, the socket watches. */
  token: tokenSchema.optional(),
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
const FRAME_TYPES: readonly unknown[] = clientFrameSchema.options.map(({ shape }) => shape.type.value);

const COMMAND_ID = new RegExp(`^[\\x21-\\x7e]{1,${LIMITS.commandIdLength}}$`);

export type ClientFrame =
  | Hello
  | { readonly type: 'ping' }
  | { readonly type: 'command'; readonly id: string; readonly command: SignedCommand }
  | { readonly type: 'unusable'; readonly id: string | undefined; readonly refusal: Refusal };

function unusable(code: Refusal['code'], message: string, id?: string): ClientFrame {
  return { type: 'unusable', id, refusal: { code, message } };
}

export function parseClientFrame(text: string): ClientFrame {
  let json: { id?: unknown; type?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    return unusable('malformed', 'The frame is not valid JSON.');
  }
  const id = typeof json?.id === 'string' && COMMAND_ID.test(json.id) ? json.id : undefined;
  if (typeof json?.type !== 'string') return unusable('malformed', 'A frame is an object with a "type".', id);

  const { data: frame, error } = clientFrameSchema.safeParse(json);
  if (error) {
    return FRAME_TYPES.includes(json.type)
      ? unusable('malformed', `In "${json.type}", ${describeIssue(error)}.`, id)
      : unusable('unknown-command', `There is no command ${JSON.stringify(json.type.slice(0, 40))}.`, id);
  }
  if (frame.type === 'hello' || frame.type === 'ping') return frame;
  if (id !== undefined) return { type: 'command', id, command: frame };
  return unusable(
    'malformed',
    `A command needs an "id" of 1 to ${LIMITS.commandIdLength} visible ASCII characters.`,
  );
}
