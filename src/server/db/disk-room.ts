import { readdir, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { OperatorError } from '../../platform/operator-error.js';

const MB = 1024 * 1024;
/** Left free for play, which stops on a full disk. A small disk keeps a share instead. */
const RESERVE = { bytes: 256 * MB, share: 0.05 };

/** How much may still be written in `folder`. It is negative once the reserve is touched. */
export async function roomIn(folder: string): Promise<number> {
  const { bavail, blocks, bsize } = await statfs(folder);
  return bavail * bsize - Math.min(RESERVE.bytes, RESERVE.share * blocks * bsize);
}

export async function requireRoom(folder: string, bytes = 0): Promise<void> {
  const missing = bytes - (await roomIn(folder));
  if (missing <= 0) return;
  throw new OperatorError(
    `The disk of ${folder} is too full. Free ${Math.ceil(missing / MB)} MB or more, and try again.`,
  );
}

/** Of all the files under it. One that is removed meanwhile counts for nothing. */
export async function sizeOfFolder(folder: string): Promise<number> {
  let bytes = 0;
  for (const path of await readdir(folder, { recursive: true }))
    bytes += (await stat(join(folder, path)).catch(() => undefined))?.size ?? 0;
  return bytes;
}
