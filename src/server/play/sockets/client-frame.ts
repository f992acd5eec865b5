import * as z from 'zod';
import {
  clientFrameSchema,
  describeIssue,
  type Hello,
  LIMITS,
  type Refusal,
  type SignedCommand,
} from '../../../game/protocol/index.js';
import { holdsMoreValues } from '../../http/json-values.js';

const compiledSchema = z.compile(clientFrameSchema, { strict: true });
const FRAME_TYPES: readonly unknown[] = clientFrameSchema.options.map(({ shape }) => shape.type.value);

/** The longest command, a signed play of four steps, has about twenty. */
const MOST_VALUES = 100;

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
  if (holdsMoreValues(json, MOST_VALUES))
    return unusable('malformed', `A frame may hold at most ${MOST_VALUES} JSON values.`, id);

  const { data: frame, error } = compiledSchema.safeParse(json);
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
