// Preloaded into every server under test, so that all are measured in the same way.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', (question) => {
    if (question === 'memory') globalThis.gc();
    const { user, system } = process.cpuUsage();
    const { rss, heapUsed, external } = process.memoryUsage();
    process.send({ cpuMicros: user + system, rss, heap: heapUsed + external });
  });
  process.channel.unref();
}
