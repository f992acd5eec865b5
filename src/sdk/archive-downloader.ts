import { base64 } from '@scure/base';
import { sha256Hex } from '../game/dice/index.js';
import type { EventOf } from '../game/protocol/index.js';
import type { Contradiction, Witness } from './witness.js';

export interface ArchiveCallbacks {
  /** Tries until it has the bytes, or gives undefined once the client is closed. */
  download(game: number): Promise<Uint8Array | undefined>;
  onKept(): void;
  onContradiction(contradiction: Contradiction): void;
}

/** Fetches each shot archive as soon as it is announced, checks its hash and puts it in the receipt. */
export class ArchiveDownloader {
  readonly #witness: Witness;
  readonly #callbacks: ArchiveCallbacks;
  #scanned = 0;
  #game = 0;
  #queue: Promise<void> = Promise.resolve();

  constructor(witness: Witness, callbacks: ArchiveCallbacks) {
    this.#witness = witness;
    this.#callbacks = callbacks;
  }

  /** Resolves when every archive announced so far has been dealt with. */
  fetchAnnounced(): Promise<void> {
    const { events } = this.#witness.receipt;
    for (const event of events.slice(this.#scanned)) {
      if (event.type === 'game-opened') this.#game = event.game;
      const game = this.#game;
      if (event.type === 'archive-sealed') this.#queue = this.#queue.then(() => this.#keep(game, event));
    }
    this.#scanned = events.length;
    return this.#queue;
  }

  async #keep(game: number, { seq, name, sha256 }: EventOf<'archive-sealed'>): Promise<void> {
    const entry = this.#witness.game(game);
    const bytes = entry.archive ? undefined : await this.#callbacks.download(game);
    if (!bytes) return;
    entry.archive = { name, base64: base64.encode(bytes), heldAt: this.#witness.latest.seq };
    const actual = sha256Hex(bytes);
    if (actual === sha256) {
      this.#callbacks.onKept();
    } else {
      const message = 'The archive that was served is not the one that was announced.';
      this.#callbacks.onContradiction({ seq, about: 'archive', message, expected: sha256, actual });
    }
  }
}
