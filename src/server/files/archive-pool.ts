import { Tinypool } from 'tinypool';
import { packageFile } from '../../platform/package-file.js';
import type { Logger } from '../node/log.js';
import type { buildArchive } from './archive.js';

/** An archive takes as long as a hundred moves, so it is built off the thread that plays them. */
export class ArchivePool {
  readonly #pool = new Tinypool({
    filename: packageFile('dist/server/files/archive-worker.js').href,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: 16,
    useAtomics: false,
  });

  constructor(log: Logger) {
    // A thread that fails between tasks has no task to reject, and must not end the process.
    this.#pool.on('error', (err) => log.error({ err }, 'the thread that builds archives failed'));
  }

  readonly build: typeof buildArchive = (...task) => this.#pool.run(task);

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
