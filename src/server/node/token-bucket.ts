import { LRUCache } from 'lru-cache';
import type { Refusal } from '../../game/protocol/index.js';

export const TOO_FAST: Refusal = { code: 'rate-limited', message: 'Too many commands: slow down.' };

const KEYS_KEPT = 5000;
/** The share of a period by which the clocks of two nodes may differ. */
const SKEW = 0.1;

/** A bucket holds `size` tokens, and gets `refill` of them back in each period. */
export interface Rate {
  readonly size: number;
  readonly refill: number;
  readonly periodMs: number;
}

/** Tokens come back one by one. */
export function perSecond(count: number, burstSeconds = 2): Rate {
  return { size: count * burstSeconds, refill: 1, periodMs: 1000 / count };
}

/** Tokens come back together, that long after the first was spent. */
export function perMinutes(count: number, minutes = 1): Rate {
  return { size: count, refill: count, periodMs: minutes * 60_000 };
}

/** Every rate limit of the server is one of these. To hold across nodes, its two numbers are kept in the database. */
export class TokenBucket {
  readonly #rate: Rate;
  spent: number;
  refillsAt: number;

  constructor(rate: Rate, { spent, refillsAt } = { spent: 0, refillsAt: 0 }) {
    this.#rate = rate;
    this.spent = spent;
    this.refillsAt = refillsAt;
  }

  /** Negative if it is in debt. */
  left(now: number): number {
    const { size, refill, periodMs } = this.#rate;
    const periods = Math.floor((now - this.refillsAt) / periodMs) + 1;
    if (periods > 0) {
      this.spent -= periods * refill;
      this.refillsAt += periods * periodMs;
    }
    const wasClockSetBack = this.refillsAt - now > periodMs * (1 + SKEW);
    if (this.spent <= 0 || wasClockSetBack) {
      this.spent = 0;
      this.refillsAt = now + periodMs;
    }
    return size - this.spent;
  }

  /** Spends them only if there are that many. */
  take(now: number, tokens = 1): boolean {
    if (this.left(now) < tokens) return false;
    this.spent += tokens;
    return true;
  }

  /** Spends one, into debt if need be, which is how a flood is told from a hurry. Gives the debt. */
  spend(now: number): number {
    const debt = 1 - this.left(now);
    this.spent++;
    return Math.max(0, debt);
  }

  /** How long it takes until the bucket holds this many. */
  msUntil(tokens: number, now: number): number {
    const refills = Math.ceil((tokens - this.left(now)) / this.#rate.refill);
    return refills > 0 ? this.refillsAt - now + (refills - 1) * this.#rate.periodMs : 0;
  }
}

/** A bucket for each key, such as an address, in this node's memory. */
export function bucketsOf(rate: Rate): (key: string) => TokenBucket {
  const buckets = new LRUCache<string, TokenBucket>({
    max: KEYS_KEPT,
    memoMethod: () => new TokenBucket(rate),
  });
  return (key) => buckets.memo(key);
}
