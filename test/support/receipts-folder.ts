import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Keeps the receipts of clients that name no store out of the user's own folder. Gives the clean-up. */
export default function useScratchReceipts() {
  // Each command of such a client waits for a flush, which costs nothing in memory.
  const parent = existsSync('/dev/shm') ? '/dev/shm' : tmpdir();
  const folder = mkdtempSync(join(parent, 'fairgammon-receipts-'));
  process.env.FAIRGAMMON_RECEIPTS = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
