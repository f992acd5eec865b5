import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';

/** Removes the file or folder at `path` when `work` is over, or when the process exits before that. */
export async function withTemporary<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  // At an exit, another thread may still be writing there.
  const how = { recursive: true, force: true, maxRetries: 3 };
  const atExit = (): void => rmSync(path, how);
  process.prependListener('exit', atExit);
  try {
    return await work();
  } finally {
    // It must not hide why the work failed.
    await rm(path, how).catch(() => {});
    process.off('exit', atExit);
  }
}
