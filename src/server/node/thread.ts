import { Piscina } from 'piscina';
import { packageFile } from '../../platform/package-file.js';
import { THREAD_LIMITS } from './heap.js';
import type { Logger } from './log.js';

const IDLE_MS = 60_000;

interface Tuning {
  readonly concurrentTasksPerWorker?: number;
  readonly niceIncrement?: number;
}

/** One thread for the tasks of a file of the server. It starts when it is needed, and ends when it is not. */
export function threadFor(file: string, log: Logger, tuning: Tuning = {}): Piscina {
  const thread = new Piscina({
    filename: packageFile(`dist/server/${file}`).href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_MS,
    resourceLimits: THREAD_LIMITS,
    atomics: 'disabled',
    ...tuning,
    // On macOS it would lower the whole process, and Windows has a scale of its own.
    ...(process.platform !== 'linux' && { niceIncrement: 0 }),
  });
  // A thread that fails between tasks has no task to reject, and must not end the process.
  return thread.on('error', (err) => log.error({ err, file }, 'a thread failed'));
}
