const BURST_SECONDS = 2;

/** A rate with room for a burst. Spending goes on into debt, which is how a flood is told from a hurry. */
export class Allowance {
  readonly #perSecond: number;
  #left: number;
  #spentAt = 0;

  constructor(perSecond: number) {
    this.#perSecond = perSecond;
    this.#left = perSecond * BURST_SECONDS;
  }

  /** Spends one, and gives the debt: zero or less while within the rate. */
  spend(now: number): number {
    const earned = (Math.max(0, now - this.#spentAt) * this.#perSecond) / 1000;
    this.#left = Math.min(this.#perSecond * BURST_SECONDS, this.#left + earned) - 1;
    this.#spentAt = now;
    return -this.#left;
  }
}
