// Left to itself, V8 sizes every heap for speed on a machine with memory to spare, and keeps what it once took.
import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import type { ResourceLimits } from 'node:worker_threads';

/** By default a heap may grow to four times what is in use before it is collected. This allows half as much again. */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=50');
}

/** Starting leaves garbage, and a heap that is sized for it. Of all ways to collect, only this one also shrinks the heap. */
export async function shrinkHeap(): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
}

/** By default each thread comes to hold 32 MB for its new objects alone. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 6 };
