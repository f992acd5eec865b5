import type * as z from 'zod';
import { type ChainedEvent, describeIssue, type SignedHead, type Terms } from '../protocol/index.js';
import { matchRecordSchema, RECORD_FORMAT } from '../record/match-record.js';
import { RECEIPT_FORMAT, type Receipt, receiptSchema } from '../record/receipt.js';
import { InputError } from './input-error.js';
import { INPUT_LIMITS } from './limits.js';

/** One party's telling of a match's events. */
export interface Account {
  readonly file: string;
  /** `alarm` is what the server sent to a client that refused it. */
  readonly kind: 'record' | 'receipt' | 'alarm';
  readonly events: readonly ChainedEvent[];
  readonly heads: readonly SignedHead[];
  readonly receipt?: Receipt;
  /** What is wrong with the form of the event after the last of `events`. */
  readonly damage?: string | undefined;
}

/** Also true of a file that has lost its end. */
const LOOKS_LIKE_ACCOUNT = /"format"\s*:\s*"fairgammon-(?:match|receipt)"|"type"\s*:\s*"match-created"/;

export function termsOf({ events: [first] }: Pick<Account, 'events'>): Terms | undefined {
  return first?.type === 'match-created' ? first.terms : undefined;
}

export function hasEnded({ events }: Pick<Account, 'events'>): boolean {
  return events.at(-1)?.type === 'match-ended';
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

function parseJson(file: string, text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('malformed', {
      file,
      cause: 'it is not valid JSON, and may be cut short or retyped',
    });
  }
}

/** An event of a wrong form is a forgery like any other, so the events before it are kept. */
function parseWith<Data>(
  schema: z.ZodType<Data>,
  file: string,
  json: Record<string, unknown>,
): { data: Data; damage?: string } {
  const { data, error } = schema.safeParse(json);
  if (!error) return { data };
  const [field, index] = error.issues[0]?.path ?? [];
  if (field !== 'events' || typeof index !== 'number' || !Array.isArray(json.events))
    throw new InputError('malformed', { file, cause: describeIssue(error) });
  const sound = parseWith(schema, file, { ...json, events: json.events.slice(0, index) });
  return { ...sound, damage: describeIssue(error) };
}

function accountsInReceipt(file: string, json: Record<string, unknown>): Account[] {
  const { data: receipt, damage } = parseWith(receiptSchema, file, json);
  const { events, heads, alarm } = receipt;
  const own: Account = { file, kind: 'receipt', events, heads, receipt, damage };
  if (!alarm) return [own];
  const agreed = events.slice(0, (alarm.events[0]?.seq ?? events.length + 1) - 1);
  return [own, { file, kind: 'alarm', events: [...agreed, ...alarm.events], heads: alarm.heads }];
}

/** The accounts in a match record or a receipt. Any other text has none. */
export function parseAccounts(file: string, text: string): Account[] {
  if (!text.trimStart().startsWith('{') || !LOOKS_LIKE_ACCOUNT.test(text)) return [];
  const json = parseJson(file, text.trim());
  const known = [RECORD_FORMAT, RECEIPT_FORMAT].find(({ format }) => format === json.format);
  if (!known) return [];
  if (isDeeperThan(json, INPUT_LIMITS.jsonDepth))
    throw new InputError('too-large', { file, limit: `${INPUT_LIMITS.jsonDepth} levels of nesting` });
  if (json.version !== known.version)
    throw new InputError('unknown-version', {
      file,
      version: String(JSON.stringify(json.version)).slice(0, 20),
    });
  if (known === RECEIPT_FORMAT) return accountsInReceipt(file, json);
  const { data, damage } = parseWith(matchRecordSchema, file, json);
  return [{ file, kind: 'record', events: data.events, heads: data.heads, damage }];
}
