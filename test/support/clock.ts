import type { Clock } from '../../src/platform/clock.js';

/** A clock that stands still until it is told to move. */
export class ManualClock implements Clock {
  #now = Date.now();
  readonly #timers = new Set<{ at: number; action: () => unknown }>();

  now() {
    return this.#now;
  }

  after(ms: number, action: () => unknown) {
    const timer = { at: this.#now + Math.max(0, ms), action };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Lets time pass as a running server lives it: each timer fires at its moment, and finishes before the next. */
  async advance(ms: number) {
    const end = this.#now + ms;
    for (;;) {
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.at);
      await next.action();
    }
    this.#now = Math.max(this.#now, end);
  }

  /** Lets time pass with no timer firing, as while a server is down. */
  skip(ms: number) {
    this.#now += ms;
  }
}
