import type { Refusal } from '../../game/protocol/index.js';

export const TOO_FAST: Refusal = { code: 'rate-limited', message: 'Too many commands: slow down.' };

/** A rate with room for a burst. */
export class Allowance {
  readonly #perSecond: number;
  readonly #burst: number;
  #left: number;
  #spentAt = 0;

  constructor(perSecond: number, burstSeconds = 2) {
    this.#perSecond = perSecond;
    this.#left = this.#burst = perSecond * burstSeconds;
  }

  /** Spends one, into debt if need be, which is how a flood is told from a hurry. Gives the debt. */
  spend(now: number): number {
    const earned = (Math.max(0, now - this.#spentAt) * this.#perSecond) / 1000;
    this.#left = Math.min(this.#burst, this.#left + earned) - 1;
    this.#spentAt = now;
    return Math.max(0, -this.#left);
  }

  /** Spends one, and says how many milliseconds it takes to pay off the debt. */
  delayOf(now: number): number {
    return (this.spend(now) / this.#perSecond) * 1000;
  }

  /** Spends one only if there is one. */
  take(now: number): boolean {
    if (this.spend(now) === 0) return true;
    this.#left++;
    return false;
  }
}
