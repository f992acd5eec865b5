import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { sha256Hex } from '../game/dice/index.js';
import { hex32Schema, matchIdSchema } from '../game/protocol/index.js';
import { type Receipt, receiptSchema } from '../game/record/receipt.js';
import { mergeReceipts } from './merge-receipts.js';
import type { ReceiptStore } from './receipt-store.js';

const PRIVATE = { mode: 0o600 };

/** A line is a record separator, JSON and a line feed (RFC 7464), so one that a crash cut short is known as such. */
const SEPARATOR = '\x1e';

/** A lock that a crash left behind holds the next start up for two seconds. */
const LOCKING = {
  realpath: false,
  stale: 2000,
  retries: { retries: 500, factor: 1, minTimeout: 20 },
  onCompromised: (): void => {},
};

function parseReceipt(text: string): Receipt {
  return receiptSchema.parse(JSON.parse(text));
}

function readIfAny(path: string): Promise<string | undefined> {
  return readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw error;
  });
}

function parseNews(text = ''): Receipt[] {
  return text
    .split(SEPARATOR)
    .filter((line) => line.endsWith('\n'))
    .map(parseReceipt);
}

/**
 * Keeps each receipt as a file that only its owner can read. Give each player a folder of their own.
 * Until a match ends, its news go into a hidden file beside it. Keys and checkpoints are in a hidden folder.
 */
export function fileStore(folder: string): ReceiptStore {
  const pathsOf = (matchId: string): { whole: string; news: string } => {
    const name = `receipt-${matchIdSchema.parse(matchId)}`;
    return { whole: join(folder, `${name}.json`), news: join(folder, `.${name}.json-seq`) };
  };
  const kept = join(folder, '.kept-v1');
  const recall = (name: string): Promise<string | undefined> =>
    readIfAny(join(kept, hex32Schema.parse(name)));
  const remember = async (name: string, text: string): Promise<void> => {
    await mkdir(kept, { recursive: true, mode: 0o700 });
    await writeFileAtomic(join(kept, hex32Schema.parse(name)), text, PRIVATE);
  };
  const load = async (matchId: string): Promise<Receipt | undefined> => {
    const paths = pathsOf(matchId);
    // In this order, a save that takes the news into the whole meanwhile loses nothing.
    const news = parseNews(await readIfAny(paths.news));
    const whole = await readIfAny(paths.whole);
    return whole === undefined ? undefined : mergeReceipts(parseReceipt(whole), ...news);
  };
  const write = async (receipt: Receipt, news: Receipt | undefined): Promise<void> => {
    const paths = pathsOf(receipt.match);
    if (news && existsSync(paths.whole))
      return appendFile(paths.news, `${SEPARATOR}${JSON.stringify(news)}\n`, { ...PRIVATE, flush: true });
    const stored = await load(receipt.match);
    await writeFileAtomic(
      paths.whole,
      JSON.stringify(stored ? mergeReceipts(stored, receipt) : receipt),
      PRIVATE,
    );
    await rm(paths.news, { force: true });
  };
  return {
    load,

    async save(receipt, news) {
      await mkdir(folder, { recursive: true });
      const unlock = await lockfile.lock(pathsOf(receipt.match).news, LOCKING);
      await write(receipt, news).finally(() => unlock().catch(() => {}));
    },

    async keepKey(name, fresh, replaces) {
      const kept = replaces ? undefined : await recall(name);
      if (kept === undefined) await remember(name, fresh);
      return hex32Schema.parse(kept?.trim() ?? fresh);
    },
    lease: (matchId, holder) => remember(sha256Hex(`lease of ${matchId}`), holder),
    leaseHolder: (matchId) => recall(sha256Hex(`lease of ${matchId}`)),
    recall,
    remember,
  };
}
