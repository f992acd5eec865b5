import type { Receipt, ReceiptGame } from '../game/record/receipt.js';
import type { ReceiptStore } from './receipt-store.js';

/** How much of a receipt has been saved. Its lists only grow, and a field of an entry is replaced, never changed. */
interface Extent {
  readonly events: number;
  readonly heads: number;
  readonly commands: number;
  readonly entries: readonly ReceiptGame[];
  readonly rest: string;
}

function extentOf({ events, heads, commands = [], games, ...rest }: Receipt): Extent {
  return {
    events: events.length,
    heads: heads.length,
    commands: commands.length,
    entries: games.map((entry) => ({ ...entry })),
    rest: JSON.stringify(rest),
  };
}

function hasChanged(entry: ReceiptGame, saved: Partial<ReceiptGame> = {}): boolean {
  const [now, before]: Record<string, unknown>[] = [entry, saved];
  return Object.keys({ ...entry, ...saved }).some((field) => now?.[field] !== before?.[field]);
}

/** Saves a receipt one write at a time, at a cost that does not grow with the match. */
export class ReceiptWriter {
  readonly #store: ReceiptStore;
  readonly #receipt: Receipt;
  #saved: Extent;
  #running: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  constructor(store: ReceiptStore, receipt: Receipt) {
    this.#store = store;
    this.#receipt = receipt;
    this.#saved = extentOf(receipt);
  }

  /** Calls that come during a write share the next one. */
  readonly save = (): Promise<void> => {
    this.#waiting ??= this.#running.then(() => {
      this.#waiting = undefined;
      return this.#write();
    });
    this.#running = this.#waiting.catch(() => {});
    return this.#waiting;
  };

  async #write(): Promise<void> {
    const [receipt, saved] = [this.#receipt, this.#saved];
    const extent = extentOf(receipt);
    const news = {
      ...receipt,
      games: extent.entries.filter((entry, index) => hasChanged(entry, saved.entries[index])),
      events: receipt.events.slice(saved.events),
      heads: receipt.heads.slice(saved.heads),
      ...(receipt.commands && { commands: receipt.commands.slice(saved.commands) }),
    };
    const { games, events, heads, commands = [] } = news;
    if (games.length + events.length + heads.length + commands.length === 0 && extent.rest === saved.rest)
      return;
    // People come for a finished receipt, and should find it in one piece.
    const isFinal = receipt.alarm !== undefined || receipt.events.at(-1)?.type === 'match-ended';
    await (isFinal ? this.#store.save(receipt) : this.#store.save(receipt, news));
    this.#saved = extent;
  }
}
