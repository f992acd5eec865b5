import { LRUCache } from 'lru-cache';
import type { FairQueue } from '../../node/fair-queue.js';
import type { MatchStore } from '../store/match-store.js';

/** The events of a match after the `seq` `after`, up to the position `upTo`. */
export interface Span {
  readonly match: number;
  readonly after: number;
  readonly upTo: number;
}

const POSITIONS_AT_ONCE = 128;
const CACHE = { maxSize: 32 * 1024 * 1024, ttl: 60_000 };

/** Reads stored events as the JSON that they are, without ever holding up a move for long. */
export class History {
  readonly #store: MatchStore;
  readonly #fairQueue: FairQueue;
  readonly #cache = new LRUCache<string, Buffer, () => Promise<Buffer>>({
    ...CACHE,
    sizeCalculation: (bytes) => bytes.length + 1,
    fetchMethod: (_key, _stale, { context: make }) => make(),
    // One who waits for an answer gets it, even if it has been pushed out meanwhile.
    ignoreFetchAbort: true,
  });

  constructor(store: MatchStore, fairQueue: FairQueue) {
    this.#store = store;
    this.#fairQueue = fairQueue;
  }

  /** The `events` and `heads` members of a frame or a record. All but the first piece wait in the fair queue. */
  async read(asker: string, { match, after, upTo }: Span): Promise<Buffer> {
    const events = [Buffer.from('"events":[')];
    const heads: string[] = [];
    // No event's position is below its `seq`.
    for (let from = after; from < upTo; from += POSITIONS_AT_ONCE) {
      const readPiece = async (): Promise<void> => {
        const piece = await this.#store.eventsText(match, after, {
          after: from,
          upTo: Math.min(upTo, from + POSITIONS_AT_ONCE),
        });
        if (piece.events) events.push(Buffer.from(events.length > 1 ? `,${piece.events}` : piece.events));
        if (piece.heads) heads.push(piece.heads);
      };
      await (from === after ? readPiece() : this.#fairQueue.run(asker, readPiece));
    }
    return Buffer.concat([...events, Buffer.from(`],"heads":[${heads.join()}]`)]);
  }

  /** The same, but those who ask for one long span at about the same time share a reading. */
  recent(asker: string, span: Span): Promise<Buffer> {
    const { match, after, upTo } = span;
    const read = (): Promise<Buffer> => this.read(asker, span);
    return upTo - after > POSITIONS_AT_ONCE ? this.cached(`${match} ${after} ${upTo}`, read) : read();
  }

  /** For what is made from events, which never change. */
  cached(key: string, make: () => Promise<Buffer>): Promise<Buffer> {
    return this.#cache.forceFetch(key, { context: make });
  }
}
