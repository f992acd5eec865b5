// Stands for `piscina` in Vitest. A thread takes a third of a second to load, so the servers of a worker share theirs.
import { createRequire } from 'node:module';

const { Piscina: Pool } = createRequire(import.meta.url)('piscina');
const pools = new Map();

export class Piscina extends Pool {
  readonly #shared;
  readonly #waiting = new Set<(reason: Error) => void>();
  #isDestroyed = false;

  constructor(options) {
    super({ ...options, minThreads: 0 });
    // Tests leave no core idle, so a thread that gives way would hardly run.
    if (!pools.has(options.filename)) pools.set(options.filename, new Pool({ ...options, niceIncrement: 0 }));
    this.#shared = pools.get(options.filename);
  }

  /** As with a pool of its own, a server that has stopped gets no more answers. */
  run(...task) {
    return new Promise((resolve, reject) => {
      if (this.#isDestroyed) throw new Error('The pool is destroyed');
      this.#waiting.add(reject);
      this.#shared
        .run(...task)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  destroy() {
    this.#isDestroyed = true;
    for (const reject of this.#waiting) reject(new Error('Terminating worker thread'));
    return super.destroy();
  }
}
