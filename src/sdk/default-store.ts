// A bundler takes default-store.browser.ts instead, by the `browser` field of package.json.
import { join } from 'node:path';
import envPaths from 'env-paths';
import { sha256Hex } from '../game/dice/index.js';
import { fileStore } from './file-store.js';
import type { ReceiptStore } from './receipt-store.js';

export function receiptsFolder(): string {
  return process.env.FAIRGAMMON_RECEIPTS || join(envPaths('fairgammon', { suffix: '' }).data, 'receipts');
}

/** One program may hold both seats of a match, so each token has a folder. All share what they know of public logs. */
export function defaultStore(token: string): ReceiptStore {
  const folder = receiptsFolder();
  const { recall, remember } = fileStore(folder);
  return { ...fileStore(join(folder, `seat-${sha256Hex(token).slice(0, 16)}`)), recall, remember };
}
