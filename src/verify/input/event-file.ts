import type * as z from 'zod';
import {
  type ChainedEvent,
  chainedEventSchema,
  describeIssue,
  type SignedHead,
  type Terms,
} from '../../game/protocol/index.js';
import { matchRecordSchema, RECORD_FORMAT } from '../../game/record/match-record.js';
import { RECEIPT_FORMAT, type Receipt, receiptSchema } from '../../game/record/receipt.js';
import { InputError } from './input-error.js';
import { checkCount, INPUT_LIMITS, tooLarge } from './limits.js';
import { checkRetypedEvent, checkRetypedFields, respaced, retypedError } from './retyped.js';

/** A match's events as one file has them. */
export interface EventFile {
  readonly file: string;
  /** `alarm` is what the server sent to a client that refused it. */
  readonly kind: 'record' | 'receipt' | 'alarm';
  /** Files with equal events share one array, which is then hashed and judged once. */
  readonly events: readonly ChainedEvent[];
  readonly heads: readonly SignedHead[];
  readonly receipt?: Receipt;
  /** What is wrong with the form of the event after the last of `events`. */
  readonly damage?: string | undefined;
}

/** Also true of a file that has lost its end, or whose quotes were curled or doubled. */
const LOOKS_LIKE_EVENT_FILE =
  /["“”]format["“”]+\s*:\s*["“”]+fairgammon-(?:match|receipt)|["“”]type["“”]+\s*:\s*["“”]+match-created/;

/** No string of JSON has a line break. So one can go wherever it is, with the marks of a reply after it. */
const LINE_BREAK = /[\r\n][\s>]*/g;

export function termsOf({ events: [first] }: Pick<EventFile, 'events'>): Terms | undefined {
  return first?.type === 'match-created' ? first.terms : undefined;
}

export function hasEnded({ events }: Pick<EventFile, 'events'>): boolean {
  return events.at(-1)?.type === 'match-ended';
}

export function playersReceipts(eventFiles: readonly EventFile[]): Receipt[] {
  return eventFiles.flatMap(({ receipt }) => (receipt?.seat ? receipt : []));
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

function parseJson(file: string, text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw retypedError(file);
  }
}

/** Lists of events whose form has been checked, by their JSON. Honest files all hold the same one. */
export type KnownEvents = Map<string, EventFile['events']>;

/** An event of a wrong form is a forgery like any other, so the events before it are kept. */
function parseEvents(file: string, json: unknown, known: KnownEvents): Pick<EventFile, 'events' | 'damage'> {
  if (!Array.isArray(json)) throw new InputError('malformed', { file, cause: 'it has no list of events' });
  const text = JSON.stringify(json);
  const seen = known.get(text);
  if (seen) return { events: seen };
  const events: ChainedEvent[] = [];
  for (const item of json) {
    checkRetypedEvent(file, events, item);
    const { data, error } = chainedEventSchema.safeParse(item);
    if (error) return { events, damage: describeIssue(error) };
    events.push(data);
  }
  known.set(text, events);
  return { events };
}

function parseRest<Data>(schema: z.ZodType<Data>, file: string, json: object): Data {
  const { data, error } = schema.safeParse({ ...json, events: [] });
  if (error) throw new InputError('malformed', { file, cause: describeIssue(error) });
  return data;
}

function alarmFile({ file, events, receipt }: EventFile): EventFile[] {
  if (!receipt?.alarm) return [];
  const { events: refused, heads } = receipt.alarm;
  const agreed = events.slice(0, (refused[0]?.seq ?? events.length + 1) - 1);
  return [{ file, kind: 'alarm', events: [...agreed, ...refused], heads }];
}

function eventFilesIn(file: string, text: string, knownEvents: KnownEvents): EventFile[] {
  const json = parseJson(file, text);
  const known = [RECORD_FORMAT, RECEIPT_FORMAT].find(({ format }) => format === json.format);
  if (
    !known &&
    (json.format === undefined ? Object.keys(json) : [String(json.format)]).some((word) =>
      /[^\w-]/.test(word),
    )
  )
    throw retypedError(file);
  if (!known) return [];
  if (isDeeperThan(json, INPUT_LIMITS.jsonDepth))
    throw tooLarge(file, `${INPUT_LIMITS.jsonDepth} levels of nesting`);
  if (json.version !== known.version)
    throw new InputError('unknown-version', {
      file,
      version: String(JSON.stringify(json.version)).slice(0, 20),
    });

  checkRetypedFields(file, json);
  const told = { file, ...parseEvents(file, json.events, knownEvents) };
  if (known === RECORD_FORMAT)
    return [{ ...told, kind: 'record', heads: parseRest(matchRecordSchema, file, json).heads }];
  const receipt = respaced(file, { ...parseRest(receiptSchema, file, json), events: [...told.events] });
  const own: EventFile = { ...told, kind: 'receipt', heads: receipt.heads, receipt };
  return [own, ...alarmFile(own)];
}

/** The tellings in a match record or a receipt, and the text around it, such as a greeting. Any other text has none. */
export function parseEventFiles(
  file: string,
  text: string,
  knownEvents: KnownEvents,
): { eventFiles: EventFile[]; around: string } {
  if (!LOOKS_LIKE_EVENT_FILE.test(text.replace(LINE_BREAK, ''))) return { eventFiles: [], around: text };
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}') + 1];
  const json = text.slice(start, end);
  const eventFiles = eventFilesIn(file, json.replace(LINE_BREAK, ''), knownEvents);
  for (const { events, heads, receipt } of eventFiles) {
    const opened = events.filter(({ type }) => type === 'game-opened');
    checkCount(file, Math.max(opened.length, receipt?.games.length ?? 0), INPUT_LIMITS.games, 'games');
    checkCount(file, heads.length, INPUT_LIMITS.signedHeads, 'signatures');
  }
  return { eventFiles, around: text.slice(0, start) + json.replace(/.+/g, '') + text.slice(end) };
}
