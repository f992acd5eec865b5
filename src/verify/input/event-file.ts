import type * as z from 'zod';
import { isPlainWord } from '../../formats/quoting.js';
import { parseArchiveName } from '../../formats/shot-file.js';
import {
  type ChainedEvent,
  chainedEventSchema,
  FIRST_FAULT,
  type SignedHead,
  type Terms,
} from '../../game/protocol/index.js';
import { CHAIN_START, linkViolation } from '../../game/record/chain.js';
import { matchRecordSchema, RECORD_FORMAT } from '../../game/record/match-record.js';
import { RECEIPT_FORMAT, type Receipt, receiptSchema } from '../../game/record/receipt.js';
import { InputError, unreadable } from './input-error.js';
import { badFieldOf, parseJson } from './json.js';
import { checkCount, checkVersion, INPUT_LIMITS } from './limits.js';

/** A match's events as one file has them. */
export interface EventFile {
  readonly file: string;
  /** `alarm` is what the server sent to a client that refused it. */
  readonly kind: 'record' | 'receipt' | 'alarm';
  /** Files with equal events share one array, which is then hashed and judged once. */
  readonly events: readonly ChainedEvent[];
  readonly heads: readonly SignedHead[];
  readonly receipt?: Receipt;
  /** The field that has a wrong form in the event after the last of `events`, although its hash is right. */
  readonly badField?: string | undefined;
}

const FORMAT_FIELD = /"format"\s*:\s*"fairgammon-/;
const THROWS = /^(?:\d:\d(?: \d:\d)*)?$/;

export function termsOf({ events: [first] }: Pick<EventFile, 'events'>): Terms | undefined {
  return first?.type === 'match-created' ? first.terms : undefined;
}

export function hasEnded({ events }: Pick<EventFile, 'events'>): boolean {
  return events.at(-1)?.type === 'match-ended';
}

export function playersReceipts(eventFiles: readonly EventFile[]): Receipt[] {
  return eventFiles.flatMap(({ receipt }) => (receipt?.seat ? receipt : []));
}

/**
 * A mail or an editor may leave JSON valid and change its strings: an accent in a name, a space in a long line.
 * They change no number, and no plain word into another.
 */
function mayBeRetyped(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.entries(value).flat().some(mayBeRetyped);
  if (typeof value !== 'string' || isPlainWord(value) || THROWS.test(value)) return false;
  return !/^[\w.-]+$/.test(value) || parseArchiveName(value) === undefined;
}

/** Lists of events whose form has been checked, by their JSON. Honest files all hold the same one. */
export type KnownEvents = Map<string, EventFile['events']>;

/** Damage does not keep an event's hash right. So one of a wrong form with the right hash was made that way. */
function parseEvents(
  file: string,
  json: unknown,
  known: KnownEvents,
): Pick<EventFile, 'events' | 'badField'> {
  if (!Array.isArray(json)) throw unreadable(file, 'no-events');
  const text = JSON.stringify(json);
  const seen = known.get(text);
  if (seen) return { events: seen };
  const events: ChainedEvent[] = [];
  for (const item of json) {
    const { data, error } = chainedEventSchema.safeParse(item, FIRST_FAULT);
    const seq = events.length + 1;
    const mayBeDamaged = error || (data.seq === seq && mayBeRetyped(item));
    if (mayBeDamaged && linkViolation(events.at(-1)?.hash ?? CHAIN_START, Object(item)))
      throw new InputError('altered-event', { file, seq });
    if (error) return { events, badField: badFieldOf(error) };
    events.push(data);
  }
  known.set(text, events);
  return { events };
}

function parseRest<Data>(schema: z.ZodType<Data>, file: string, json: Record<string, unknown>): Data {
  const pages = (Array.isArray(json.games) ? json.games : []).map(Object);
  // A field whose name was broken would be passed over as a later addition, and a broken head would be a false one.
  const names = [json, ...pages].flatMap(Object.keys);
  const isRetyped = mayBeRetyped([json.heads, json.commands, pages.map(({ sequence }) => sequence)]);
  if (isRetyped || names.some((name) => /[^\w-]/.test(name))) throw unreadable(file, 'not-json');
  const { data, error } = schema.safeParse({ ...json, events: [] }, FIRST_FAULT);
  if (error) throw unreadable(file, 'bad-field', { field: badFieldOf(error) });
  return data;
}

function alarmFile({ file, events, receipt }: EventFile): EventFile[] {
  if (!receipt?.alarm) return [];
  const { events: refused, heads } = receipt.alarm;
  const agreed = events.slice(0, (refused[0]?.seq ?? events.length + 1) - 1);
  return [{ file, kind: 'alarm', events: [...agreed, ...refused], heads }];
}

/** A record gives one, and a receipt with an alarm two. Any other text gives none. */
export function parseEventFiles(file: string, text: string, knownEvents: KnownEvents): EventFile[] {
  if (!FORMAT_FIELD.test(text) && !/\.json$/i.test(file)) return [];
  const json = parseJson(file, text);
  const known = [RECORD_FORMAT, RECEIPT_FORMAT].find(({ format }) => format === json.format);
  if (!known) return [];
  const { games, signedHeads } = INPUT_LIMITS;
  checkVersion(file, String(JSON.stringify(json.version)), String(known.version));

  const read = { file, ...parseEvents(file, json.events, knownEvents) };
  const receipt = known === RECEIPT_FORMAT && {
    ...parseRest(receiptSchema, file, json),
    events: [...read.events],
  };
  const own: EventFile = receipt
    ? { ...read, kind: 'receipt', heads: receipt.heads, receipt }
    : { ...read, kind: 'record', heads: parseRest(matchRecordSchema, file, json).heads };
  const eventFiles = [own, ...alarmFile(own)];
  for (const { events, heads, receipt } of eventFiles) {
    const opened = events.filter(({ type }) => type === 'game-opened');
    checkCount(file, Math.max(opened.length, receipt?.games.length ?? 0), games, 'max-games');
    checkCount(file, heads.length, signedHeads, 'max-signatures');
  }
  return eventFiles;
}
