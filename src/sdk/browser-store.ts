import { get, promisifyRequest, set } from 'idb-keyval';
import type { Receipt } from '../game/record/receipt.js';
import { keyOf, table } from './browser-database.js';
import { mergeReceipts } from './merge-receipts.js';
import type { ReceiptStore } from './receipt-store.js';

const receipts = table('receipts');

/** The whole receipt, and after it its news in the order of their numbers. An array sorts above any number. */
function partsOf(id: string, token: string): IDBKeyRange {
  return IDBKeyRange.bound(keyOf(id, token), [...keyOf(id, token), []]);
}

async function merged(store: IDBObjectStore, parts: IDBKeyRange): Promise<Receipt | undefined> {
  const [whole, ...news] = await promisifyRequest<Receipt[]>(store.getAll(parts));
  return whole && mergeReceipts(whole, ...news);
}

/** Each call is one transaction, so tabs may share a seat's store. */
export function browserStore(token: string): ReceiptStore {
  return {
    load: (id) => receipts('readonly', (store) => merged(store, partsOf(id, token))),

    save: (receipt, news) =>
      receipts('readwrite', async (store) => {
        const [key, parts] = [keyOf(receipt.match, token), partsOf(receipt.match, token)];
        const last = await promisifyRequest(store.openKeyCursor(parts, 'prev'));
        if (news && Array.isArray(last?.key)) {
          store.put(news, [...key, Number(last.key[key.length] ?? 0) + 1]);
        } else {
          const stored = await merged(store, parts);
          store.delete(parts);
          store.put(stored ? mergeReceipts(stored, receipt) : receipt, key);
        }
        await promisifyRequest(store.transaction);
      }),

    keepKey: (name, fresh, replaces) =>
      receipts('readwrite', async (store) => {
        const key = `key-v1:${name}`;
        const kept = replaces ? undefined : await promisifyRequest<string | undefined>(store.get(key));
        if (!kept) store.put(fresh, key);
        await promisifyRequest(store.transaction);
        return kept ?? fresh;
      }),

    lease: (id, holder) => set(`lease-v1:${keyOf(id, token)}`, holder, receipts),
    leaseHolder: (id) => get(`lease-v1:${keyOf(id, token)}`, receipts),
    recall: (name) => get(`text-v1:${name}`, receipts),
    remember: (name, text) => set(`text-v1:${name}`, text, receipts),
  };
}
