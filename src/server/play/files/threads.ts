import type { Piscina } from 'piscina';
import type { Logger } from '../../node/log.js';
import { threadFor } from '../../node/thread.js';
import type { lockFiles } from './archive.js';
import type { TextTask } from './text-worker.js';

const TASKS_AT_ONCE = 16;

/** A file takes as long as a hundred moves, so it is made off the thread that plays them. */
export class FileThreads {
  /** Games wait for their archives, so these have a thread of their own. */
  readonly #archives: Piscina;
  readonly #texts: Piscina;

  constructor(log: Logger) {
    this.#archives = threadFor('play/files/archive-worker.js', log, {
      concurrentTasksPerWorker: TASKS_AT_ONCE,
    });
    this.#texts = threadFor('play/files/text-worker.js', log, { concurrentTasksPerWorker: TASKS_AT_ONCE });
  }

  readonly lockFiles: typeof lockFiles = (...task) => this.#archives.run(task);

  makeText(task: TextTask): Promise<Uint8Array> {
    return this.#texts.run(task);
  }

  async close(): Promise<void> {
    await Promise.all([this.#archives.destroy(), this.#texts.destroy()]);
  }
}
