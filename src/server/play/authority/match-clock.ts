import { LRUCache } from 'lru-cache';
import type { MatchState, Moment } from '../../../game/match/index.js';
import type { Clock } from '../../../platform/clock.js';
import type { Uptime } from '../../node/uptime.js';

const MATCHES_AHEAD = 100_000;

/**
 * The time in a match, which is the site's unless that has been set back. A record cannot go back with it, so the
 * match then runs ahead of the site: its time goes on from its latest event, from when this node first saw that.
 */
export class MatchClock {
  readonly #clock: Clock;
  readonly #uptime: Uptime;
  /** By match. These outlive the rooms, so that time also passes where nobody is connected. */
  readonly #leads = new LRUCache<number, { seq: number; ms: number }>({
    maxSize: MATCHES_AHEAD,
    sizeCalculation: () => 1,
  });

  constructor(clock: Clock, uptime: Uptime) {
    this.#clock = clock;
    this.#uptime = uptime;
  }

  momentOf(state: MatchState): Moment {
    const now = this.#clock.now();
    const lead = this.leadOf(state, now);
    return { now: now + lead, paused: this.#uptime.downtimeSince(state.at - lead, now) };
  }

  /** How many milliseconds the match is ahead of the site. */
  leadOf({ terms, seq, at }: MatchState, now = this.#clock.now()): number {
    const known = this.#leads.get(terms.number);
    const ms = Math.max(known?.seq === seq ? known.ms : 0, at - now);
    if (ms > 0) this.#leads.set(terms.number, { seq, ms });
    return ms;
  }
}
