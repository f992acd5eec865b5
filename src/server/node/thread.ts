import { Piscina } from 'piscina';
import { packageFile } from '../../platform/package-file.js';
import type { Logger } from './log.js';

const IDLE_MS = 60_000;

/** One thread for the tasks of a file of the server. It starts when it is needed, and ends when it is not. */
export function threadFor(file: string, log: Logger, tasksAtOnce = 1): Piscina {
  const thread = new Piscina({
    filename: packageFile(`dist/server/${file}`).href,
    minThreads: 0,
    maxThreads: 1,
    concurrentTasksPerWorker: tasksAtOnce,
    idleTimeout: IDLE_MS,
    atomics: 'disabled',
  });
  // A thread that fails between tasks has no task to reject, and must not end the process.
  return thread.on('error', (err) => log.error({ err, file }, 'a thread failed'));
}
