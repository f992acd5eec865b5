import type { Receipt } from '../record/receipt.js';

/** Where one seat's receipts are kept. `save` must not resolve before the receipt would survive a crash. */
export interface ReceiptStore {
  load(matchId: string): Promise<Receipt | undefined>;
  save(receipt: Receipt): Promise<void>;
}

/** Keeps receipts only as long as the process lives: for tests, demos and spectators. */
export function memoryStore(): ReceiptStore {
  const receipts = new Map<string, Receipt>();
  return {
    load: async (matchId) => structuredClone(receipts.get(matchId)),
    save: async (receipt) => void receipts.set(receipt.match, receipt),
  };
}

/** Saves one at a time. Calls that come during a save share the next one. */
export function saverOf(store: ReceiptStore, receipt: Receipt): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= running.then(() => {
      waiting = undefined;
      return store.save(receipt);
    });
    running = waiting.catch(() => {});
    return waiting;
  };
}
