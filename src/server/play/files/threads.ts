import { Piscina } from 'piscina';
import { packageFile } from '../../../platform/package-file.js';
import type { Logger } from '../../node/log.js';
import type { lockFiles } from './archive.js';
import type { TextTask } from './text-worker.js';

const IDLE_THREAD_MS = 60_000;

function threadFor(worker: string): Piscina {
  return new Piscina({
    filename: packageFile(`dist/server/play/files/${worker}.js`).href,
    minThreads: 0,
    maxThreads: 1,
    concurrentTasksPerWorker: 16,
    idleTimeout: IDLE_THREAD_MS,
    atomics: 'disabled',
  });
}

/** A file takes as long as a hundred moves, so it is made off the thread that plays them. */
export class FileThreads {
  /** Games wait for their archives, so these have a thread of their own. */
  readonly #archives = threadFor('archive-worker');
  readonly #texts = threadFor('text-worker');

  constructor(log: Logger) {
    // A thread that fails between tasks has no task to reject, and must not end the process.
    for (const pool of [this.#archives, this.#texts])
      pool.on('error', (err) => log.error({ err }, 'a thread that makes files failed'));
  }

  readonly lockFiles: typeof lockFiles = (...task) => this.#archives.run(task);

  makeText(task: TextTask): Promise<Uint8Array> {
    return this.#texts.run(task);
  }

  async close(): Promise<void> {
    await Promise.all([this.#archives.destroy(), this.#texts.destroy()]);
  }
}
