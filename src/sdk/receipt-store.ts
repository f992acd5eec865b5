import type { Receipt } from '../game/record/receipt.js';
import { mergeReceipts } from './merge-receipts.js';

/** Where one seat's receipts are kept. `save` must not resolve before the receipt would survive a crash. */
export interface ReceiptStore {
  load(matchId: string): Promise<Receipt | undefined>;
  /**
   * `news` is the receipt less what earlier saves held. A store may write only that, and put the parts
   * together with `mergeReceipts` when it loads. Without `news` the receipt is final, and is best kept in one piece.
   * A store that several tabs share must then merge it with what it has, or one tab would erase another's evidence.
   */
  save(receipt: Receipt, news?: Receipt): Promise<void>;
  /**
   * Gives the private key kept under this name, after keeping `fresh` there if there was none, or if it `replaces` that.
   * Without this method, a client that starts again signs with a new key.
   */
  keepKey?(name: string, fresh: string, replaces?: boolean): Promise<string>;
  /** These two keep which tab came last to a match. A store that several tabs share needs them. */
  lease?(matchId: string, holder: string): Promise<void>;
  leaseHolder?(matchId: string): Promise<string | undefined>;
  /** These two keep the latest checkpoint of a site's public log, which the next one must extend. */
  recall?(name: string): Promise<string | undefined>;
  remember?(name: string, text: string): Promise<void>;
}

/** Keeps receipts only as long as the process lives: for tests, demos and spectators. */
export function memoryStore(): ReceiptStore {
  const receipts = new Map<string, Set<Receipt>>();
  const texts = new Map<string, string>();
  const holders = new Map<string, string>();
  return {
    async load(matchId) {
      const [first, ...later] = receipts.get(matchId) ?? [];
      return first && structuredClone(mergeReceipts(first, ...later));
    },
    // Each client's own receipt is kept, and goes on growing.
    save: async (receipt) =>
      void receipts.set(receipt.match, (receipts.get(receipt.match) ?? new Set()).add(receipt)),
    async keepKey(name, fresh, replaces) {
      if (replaces || !texts.has(name)) texts.set(name, fresh);
      return texts.get(name) ?? fresh;
    },
    lease: async (matchId, holder) => void holders.set(matchId, holder),
    leaseHolder: async (matchId) => holders.get(matchId),
    recall: async (name) => texts.get(name),
    remember: async (name, text) => void texts.set(name, text),
  };
}
