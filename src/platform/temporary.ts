import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';

const WHOLE = { recursive: true, force: true };
const TRIES_AT_EXIT = 5;

/** Another thread may still add a file. Node's own retries would not look for it. */
function removeAtExit(path: string): void {
  for (let tries = 0; tries < TRIES_AT_EXIT; tries++) {
    try {
      rmSync(path, WHOLE);
      return;
    } catch {}
  }
}

/** Removes the file or folder at `path` when `work` is over, or when the process exits before that. */
export async function withTemporary<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const atExit = (): void => removeAtExit(path);
  process.prependListener('exit', atExit);
  try {
    return await work();
  } finally {
    // It must not hide why the work failed.
    await rm(path, WHOLE).catch(() => {});
    process.off('exit', atExit);
  }
}
