import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { roomIn } from '../db/disk-room.js';

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
}

/** The daily backups of one site in one folder. Any other file there is left alone. */
export class BackupFolder {
  readonly #path: string;
  readonly #site: string;

  constructor(path: string, site: string) {
    this.#path = path;
    this.#site = site;
  }

  /** Such as `2027-01-05T0300Z-4f2a9c1e.gz`, so that names sort by age. */
  pathFor(at: number): string {
    const minute = new Date(at).toISOString().replace(/:(\d\d):.*/, '$1Z');
    return join(this.#path, `${minute}-${this.#site}.gz`);
  }

  /**
   * Removes the drafts of backups that were cut off, and all but the newest `most`. Then it removes more for as long
   * as they take more room than the disk has left. The newest always stays.
   */
  async trim(most: number): Promise<void> {
    await makeFolder(this.#path);
    const own = (await readdir(this.#path))
      .filter((name) => name.includes(`Z-${this.#site}.gz`))
      .map((name) => join(this.#path, name));
    for (const path of own) if (path.endsWith('.partial')) await rm(path, { force: true });

    const files = await Promise.all(
      own.filter((path) => path.endsWith('.gz')).map(async (path) => ({ path, ...(await stat(path)) })),
    );
    // By the file's own time: a name that was given while the site's date was wrong would stay the newest for ever.
    files.sort((one, other) => other.mtimeMs - one.mtimeMs);
    let bytes = files.reduce((sum, { size }) => sum + size, 0);
    for (const [newer, { path, size }] of [...files.entries()].slice(1).reverse()) {
      if (newer < most && bytes <= (await roomIn(this.#path))) return;
      await rm(path, { force: true });
      bytes -= size;
    }
  }
}
