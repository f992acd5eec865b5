import type { Moment } from '../../../game/match/index.js';
import { type Note, type Refusal, type SignedHead, toWireError } from '../../../game/protocol/index.js';
import type { Seat } from '../../../game/rules/index.js';
import type { EntryRow } from '../store/change.js';

// Frames are put together from the stored JSON, so that an event is serialised once in its life.

type Stored = Pick<EntryRow, 'seq' | 'body' | 'head'>;

/** The `events`, `heads` and `notes` members of a frame. */
export function newsOf(rows: readonly Stored[]): string {
  const events: string[] = [];
  const heads: string[] = [];
  const notes: string[] = [];
  for (const { seq, body, head } of rows) {
    (seq === null ? notes : events).push(body);
    if (head !== null) heads.push(head);
  }
  return `"events":[${events.join()}],"heads":[${heads.join()}],"notes":[${notes.join()}]`;
}

export function updateFrame(news: string, ack?: string): string {
  return ack === undefined
    ? `{"type":"update",${news}}`
    : `{"type":"update","ack":${JSON.stringify(ack)},${news}}`;
}

/** Answers a command that adds nothing to the match. */
export function ackFrame(ack: string, heads: readonly SignedHead[] = []): string {
  return JSON.stringify({ type: 'update', ack, events: [], heads, notes: [] });
}

export interface Greeting extends Moment {
  readonly seat: Seat | null;
  readonly latest: { readonly seq: number; readonly hash: string };
  readonly notes: readonly Note[];
}

const CLOSING_BRACE = Buffer.from('}');

/** `backlog` is the `events` and `heads` members. */
export function welcomeFrame(greeting: Greeting, backlog: Buffer): Buffer {
  const opening = `${JSON.stringify({ type: 'welcome', ...greeting }).slice(0, -1)},`;
  return Buffer.concat([Buffer.from(opening), backlog, CLOSING_BRACE]);
}

export function timeFrame(moment: Moment): string {
  return JSON.stringify({ type: 'time', ...moment });
}

export function refusedFrame(refusal: Refusal, id?: string): string {
  return JSON.stringify({ type: 'refused', id, error: toWireError(refusal) });
}
