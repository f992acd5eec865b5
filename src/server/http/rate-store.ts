import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from '@fastify/rate-limit';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../platform/clock.js';

const KEYS_KEPT = 5000;

interface Window {
  count: number;
  readonly endsAt: number;
}

type Answer = (error: null, result: { current: number; ttl: number }) => void;

/** The plugin's own store goes by the machine's date, so its windows would not end after that is set back. */
export function rateStoreOn(clock: Clock): FastifyRateLimitStoreCtor {
  return class RateStore implements FastifyRateLimitStore {
    readonly #windows = new LRUCache<string, Window>({ max: KEYS_KEPT });

    incr(key: string, answer: Answer, windowMs = 0): void {
      const window = this.#open(key) ?? { count: 0, endsAt: clock.now() + windowMs };
      this.#windows.set(key, window);
      answer(null, { current: ++window.count, ttl: window.endsAt - clock.now() });
    }

    read(key: string, answer: Answer): void {
      const window = this.#open(key);
      answer(null, { current: window?.count ?? 0, ttl: window ? window.endsAt - clock.now() : 0 });
    }

    child(): FastifyRateLimitStore {
      return new RateStore();
    }

    #open(key: string): Window | undefined {
      const window = this.#windows.get(key);
      return window && window.endsAt > clock.now() ? window : undefined;
    }
  };
}
