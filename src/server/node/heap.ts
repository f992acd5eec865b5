// Left to itself, V8 sizes every heap for speed on a machine with memory to spare, and keeps what it once took.
import { setFlagsFromString } from 'node:v8';
import type { ResourceLimits } from 'node:worker_threads';

/** By default a heap may grow to four times what is in use before it is collected. This allows half as much again. */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=50');
}

/** By default each thread comes to hold 32 MB for its new objects alone. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 6 };
