import type * as z from 'zod';
import { advance, type MatchState } from '../../../game/match/index.js';
import {
  type ChainedEvent,
  chainedEventSchema,
  type Note,
  noteSchema,
  type SignedHead,
  signedHeadSchema,
} from '../../../game/protocol/index.js';
import type { MatchRows, StoredArchive, StoredEntry } from './store/match-rows.js';

/** One row of `entries`, and as much as can be made of it. */
export interface LogRow {
  readonly position: number;
  readonly seq: number | null;
  readonly body: string;
  readonly headText: string | null;
  readonly event: ChainedEvent | undefined;
  readonly note: Note | undefined;
  readonly head: SignedHead | undefined;
  /** The match after this row. Undefined from the first event that cannot be replayed. */
  readonly state: MatchState | undefined;
}

/** The result, unless damaged input makes it throw. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function parse<T>(schema: z.ZodType<T>, json: string | null): T | undefined {
  return json === null ? undefined : attempt(() => schema.parse(JSON.parse(json)));
}

/** Reads a match's log without trusting any of it. */
export function readLog({ entryPages }: MatchRows): LogRow[] {
  let state: MatchState | undefined;
  let isReplayable = true;
  return entryPages
    .flatMap((page): StoredEntry[] => JSON.parse(page))
    .map(([position, seq, body, headText]) => {
      const event = seq === null ? undefined : parse(chainedEventSchema, body);
      const note = seq === null ? parse(noteSchema, body) : undefined;
      if (seq !== null && isReplayable) {
        state = event && attempt(() => advance(state, event));
        isReplayable = state !== undefined;
      }
      return { position, seq, body, headText, event, note, head: parse(signedHeadSchema, headText), state };
    });
}

export function archivesOf({ archivePages }: MatchRows): { game: number; name: string; bytes: Uint8Array }[] {
  return archivePages
    .flatMap((page): StoredArchive[] => JSON.parse(page))
    .map(([game, name, base64]) => ({ game, name, bytes: Buffer.from(base64, 'base64') }));
}

export function eventsOf(rows: readonly LogRow[]): ChainedEvent[] {
  return rows.flatMap(({ event }) => event ?? []);
}

/** Whether the log itself says that the match is over, and so has released its password. */
export function hasEnded(rows: readonly LogRow[]): boolean {
  return rows.some(({ event }) => event?.type === 'match-ended');
}
