import { CHAIN_START, linkTo } from '../record/chain.js';
import { apply } from './apply.js';
import type { EventBody, TournamentEvent } from './events.js';
import { type Fault, faultOf, refusalOf } from './fault.js';
import { dueFixtures, dutyOf, openingOf } from './schedule.js';
import { fork, type Tournament } from './state.js';

export class Disallowed extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault);
    this.fault = fault;
  }
}

export function chained(
  body: EventBody,
  at: number,
  last = { seq: 0, at, hash: CHAIN_START },
): TournamentEvent {
  const event = { ...body, seq: last.seq + 1, at: Math.max(at, last.at) };
  return { ...event, hash: linkTo(last.hash, event).hash };
}

/** Events that are to be added to a tournament, and the state that they would lead to. */
export class PendingEvents {
  readonly state: Tournament;
  readonly events: TournamentEvent[] = [];
  readonly #now: number;

  constructor(state: Tournament, now: number) {
    this.state = fork(state);
    this.#now = now;
  }

  /** Throws `Disallowed`. */
  add(body: EventBody): void {
    const event = chained(body, this.#now, this.state.last);
    const fault = faultOf(this.state, event) ?? refusalOf(this.state, event);
    if (fault) throw new Disallowed(fault);
    this.#take(event);
  }

  /** Adds what the rules now call for, and says whether that took more calls than it was allowed to make. */
  advance(newPairingId: () => string, mostCalls = Number.POSITIVE_INFINITY): boolean {
    const { state } = this;
    for (let duty = dutyOf(state); duty; duty = dutyOf(state))
      this.#take(chained(duty, this.#now, state.last));
    const due = dueFixtures(state);
    for (const { id: fixture, white, black, round } of due.slice(0, mostCalls)) {
      const call = {
        fixture,
        white,
        black,
        pairing: newPairingId(),
        opensAt: openingOf(state, round, this.#now),
      };
      this.#take(chained({ type: 'called', ...call }, this.#now, state.last));
    }
    return due.length > mostCalls;
  }

  #take(event: TournamentEvent): void {
    apply(this.state, event);
    this.events.push(event);
  }
}
