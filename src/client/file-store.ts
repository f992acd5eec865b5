import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { matchIdSchema } from '../protocol/index.js';
import { receiptSchema } from '../record/receipt.js';
import type { ReceiptStore } from './receipt-store.js';

/** Keeps each receipt as a file that only its owner can read. Give each player a folder of their own. */
export function fileStore(folder: string): ReceiptStore {
  const pathOf = (matchId: string): string => join(folder, `receipt-${matchIdSchema.parse(matchId)}.json`);
  return {
    async load(matchId) {
      const path = pathOf(matchId);
      return existsSync(path) ? receiptSchema.parse(JSON.parse(await readFile(path, 'utf8'))) : undefined;
    },
    async save(receipt) {
      await mkdir(folder, { recursive: true });
      await writeFileAtomic(pathOf(receipt.match), JSON.stringify(receipt), { mode: 0o600 });
    },
  };
}
