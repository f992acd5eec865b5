import type { Receipt } from '../record/receipt.js';

/** Where one seat's receipts are kept. `save` must not resolve before the receipt would survive a crash. */
export interface ReceiptStore {
  load(matchId: string): Promise<Receipt | undefined>;
  /**
   * `news` is the receipt less what earlier saves held. A store may write only that, and put the parts
   * together with `mergeReceipts` when it loads. Without `news`, the receipt replaces all that was stored.
   */
  save(receipt: Receipt, news?: Receipt): Promise<void>;
  /**
   * Gives the private key kept under this name, after keeping `fresh` there if there was none.
   * Without this method, a client that starts again signs with a new key.
   */
  keepKey?(name: string, fresh: string): Promise<string>;
  /** These two keep the latest checkpoint of a site's public log, which the next one must extend. */
  recall?(name: string): Promise<string | undefined>;
  remember?(name: string, text: string): Promise<void>;
}

/** Keeps receipts only as long as the process lives: for tests, demos and spectators. */
export function memoryStore(): ReceiptStore {
  const receipts = new Map<string, Receipt>();
  const texts = new Map<string, string>();
  return {
    load: async (matchId) => structuredClone(receipts.get(matchId)),
    save: async (receipt) => void receipts.set(receipt.match, receipt),
    async keepKey(name, fresh) {
      texts.set(name, texts.get(name) ?? fresh);
      return texts.get(name) ?? fresh;
    },
    recall: async (name) => texts.get(name),
    remember: async (name, text) => void texts.set(name, text),
  };
}
