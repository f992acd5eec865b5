import { performance } from 'node:perf_hooks';
import { LRUCache } from 'lru-cache';

/** No request that could still share an answer is much older than this. */
const KEPT = { max: 64, ttl: 15_000, ttlAutopurge: true };

interface Build {
  /** Infinite while it waits for the build before it. */
  begunAt: number;
  readonly json: Promise<string>;
}

/**
 * Builds an answer once for a crowd: it goes to everybody who had asked before its building began.
 * So it holds every change that any of them can know of, on any node, and nothing has to be invalidated.
 */
export class SharedAnswers {
  readonly #latest = new LRUCache<string, Build>(KEPT);

  answer(key: string, askedAt: number, make: () => Promise<string>): Promise<string> {
    const latest = this.#latest.get(key);
    if (latest && latest.begunAt > askedAt) return latest.json;
    const begin = (): Promise<string> => {
      build.begunAt = performance.now();
      return make();
    };
    const build: Build = {
      begunAt: Number.POSITIVE_INFINITY,
      json: Promise.resolve(latest?.json).then(begin, begin),
    };
    this.#latest.set(key, build);
    return build.json;
  }
}
