import { advance, judge, type MatchState, type Violation } from '../match/index.js';
import type { ChainedEvent } from '../protocol/index.js';
import { CHAIN_START, linkViolation } from './chain.js';
import { actsIn, type Forgery, firstForgery, type MadeAct } from './signing.js';

/** The first event of a list that may not be believed. `seq` is its place in the list, whatever number it claims. */
export type Flaw =
  | ({ readonly kind: 'forgery' } & Forgery)
  | {
      readonly kind: 'broken-link' | 'violation';
      readonly seq: number;
      readonly event: ChainedEvent;
      readonly violation: Violation;
    };

export interface Step {
  readonly event: ChainedEvent;
  /** Undefined before the first event. */
  readonly before: MatchState | undefined;
  readonly after: MatchState;
}

export interface Check {
  /** All that comes before the flaw. Undefined if that is nothing. */
  readonly history: CheckedHistory | undefined;
  readonly flaw: Flaw | undefined;
  /** How many events hang together by their hashes. A signature can cover these, lawful or not. */
  readonly linked: number;
}

function firstBrokenLink(events: readonly ChainedEvent[]): Flaw | undefined {
  for (const [index, event] of events.entries()) {
    const violation = linkViolation(events[index - 1]?.hash ?? CHAIN_START, event);
    if (violation) return { kind: 'broken-link', seq: index + 1, event, violation };
  }
  return undefined;
}

/**
 * A match's events from its first on, each linked to the one before, allowed by the rules and signed by its author.
 * Only `check` makes one. It takes the verifier to add the rest: the server's signature, and throws that need a secret.
 */
export class CheckedHistory {
  readonly #steps: readonly Step[];
  readonly events: readonly ChainedEvent[];
  /** After the last event. */
  readonly state: MatchState;

  private constructor(steps: readonly Step[], state: MatchState) {
    this.#steps = steps;
    this.events = steps.map(({ event }) => event);
    this.state = state;
  }

  static #of(steps: readonly Step[]): CheckedHistory | undefined {
    const last = steps.at(-1);
    return last && new CheckedHistory(steps, last.after);
  }

  /** `onChecked` counts each event twice: for the rules, and for its signature. */
  static async check(events: readonly ChainedEvent[], onChecked?: (count: number) => void): Promise<Check> {
    let flaw = firstBrokenLink(events);
    const linked = flaw ? flaw.seq - 1 : events.length;
    const steps: Step[] = [];
    for (const event of events.slice(0, linked)) {
      const before = steps.at(-1)?.after;
      const violation = judge(before, event, {});
      if (violation) {
        flaw = { kind: 'violation', seq: steps.length + 1, event, violation };
        break;
      }
      steps.push({ event, before, after: advance(before, event) });
      onChecked?.(1);
    }
    const forgery = await firstForgery(undefined, events.slice(0, steps.length), onChecked);
    if (forgery) flaw = { kind: 'forgery', ...forgery };
    return { history: CheckedHistory.#of(flaw ? steps.slice(0, flaw.seq - 1) : steps), flaw, linked };
  }

  get steps(): readonly Step[] {
    return this.#steps;
  }

  get hasEnded(): boolean {
    return this.state.stage === 'ended';
  }

  acts(): MadeAct[] {
    return actsIn(this.events);
  }

  /** What comes before this event. */
  before(seq: number): CheckedHistory | undefined {
    return seq > this.events.length ? this : CheckedHistory.#of(this.#steps.slice(0, seq - 1));
  }
}
