import { get, set } from 'idb-keyval';
import type { ReceiptStore } from '../../client/receipt-store.js';
import type { Receipt } from '../../record/receipt.js';
import { keyOf, table } from './storage.js';

export function receiptsOf(token: string): ReceiptStore {
  return {
    load: (id) => get<Receipt>(keyOf(id, token), table('receipts')),
    save: (receipt) => set(keyOf(receipt.match, token), receipt, table('receipts')),
  };
}
