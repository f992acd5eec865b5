// A thread that lets a group of processes run for a quarter of the time, while `isSlow[0]` is set.
// Chromium's own throttle would slow only a page's main thread, and not its workers, its cryptography or its storage.
import { workerData } from 'node:worker_threads';

const RUN_MS = 4;
const STOP_MS = 12;
const { group, isSlow } = workerData;

for (;;) {
  Atomics.wait(isSlow, 0, 0);
  process.kill(-group, 'SIGSTOP');
  Atomics.wait(isSlow, 0, 1, STOP_MS);
  process.kill(-group, 'SIGCONT');
  Atomics.wait(isSlow, 0, 1, RUN_MS);
}
