// Beside the lock, an empty file names the process that holds it, so that a restart after a crash need
// not wait for the lock to go stale. It is only a short cut: whatever fails here, the wait still works.
import { readdir, readFile, readlink, unlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** A process id means something only within one boot of one machine, and one container. Linux tells both. */
async function markPrefix(directory: string): Promise<string> {
  const boot = (await readFile('/proc/sys/kernel/random/boot_id', 'utf8')).trim();
  const namespace = (await readlink('/proc/self/ns/pid')).replace(/\D/g, '');
  return `${directory}.owner.${boot}.${namespace}.`;
}

async function marksOf(directory: string): Promise<string[]> {
  const names = await readdir(dirname(directory));
  return names
    .filter((name) => name.startsWith(`${basename(directory)}.owner.`))
    .map((name) => join(dirname(directory), name));
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'ESRCH';
  }
}

/** Whether the lock may be broken. Of several processes that ask, only the one that removes the mark is told so. */
export async function claimFromDeadOwner(directory: string): Promise<boolean> {
  try {
    const prefix = await markPrefix(directory);
    const [mark, another] = await marksOf(directory);
    if (another || !mark?.startsWith(prefix) || !isGone(Number(mark.slice(prefix.length)))) return false;
    await unlink(mark);
    return true;
  } catch {
    return false;
  }
}

/** Call it with the lock held, and call what it gives before releasing the lock. */
export async function markAsOwner(directory: string): Promise<() => Promise<void>> {
  // An earlier owner's mark must not outlive its lock, or it would give away ours.
  const unmark = async (): Promise<void> => {
    for (const mark of await marksOf(directory)) await unlink(mark);
  };
  await unmark();
  await markPrefix(directory)
    .then((prefix) => writeFile(`${prefix}${process.pid}`, ''))
    .catch(() => {});
  return unmark;
}
