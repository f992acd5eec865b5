import { stringify } from 'safe-stable-stringify';
import { ONLINE_SCHEMES, type Secrets } from '../../dice/index.js';
import { advance, judge, type MatchState, type Violation } from '../../match/index.js';
import type { ChainedEvent } from '../../protocol/index.js';
import { isMilestone } from '../../record/head.js';
import type { Fault } from '../findings.js';
import { type Account, hasEnded, termsOf } from '../input/telling.js';
import { Signatures } from './signatures.js';

const CODE_OF_VIOLATION: Record<Violation['about'], Fault['code']> = {
  order: 'out-of-order',
  dice: 'wrong-throw',
  offsets: 'wrong-offsets',
  commitment: 'wrong-commitment',
  move: 'illegal-move',
  score: 'wrong-score',
  password: 'wrong-password',
};

/** What a player saw is the standard that the others are held to. */
function standing({ kind, receipt }: Account): number {
  if (receipt) return receipt.seat ? 0 : 1;
  return kind === 'record' ? 2 : 3;
}

/** The fields in which an event differs from another. */
function difference(event: ChainedEvent, from: ChainedEvent): string {
  const other: Record<string, unknown> = from;
  const fields = Object.entries(event).filter(
    ([name, value]) => name === 'type' || (name !== 'hash' && stringify(value) !== stringify(other[name])),
  );
  return stringify(Object.fromEntries(fields));
}

function endFault(account: Account): Fault | undefined {
  const { file, events, damage, kind } = account;
  const seq = events.length + 1;
  if (damage)
    return { code: 'malformed-event', file, seq, expected: 'an event of a known form', actual: damage };
  // A receipt may stop where its device left the match. The server's record may not.
  if (kind !== 'record' || hasEnded(account)) return undefined;
  return { code: 'cut-short', file, seq, expected: `event ${seq}`, actual: 'the end of the file' };
}

function schemeFault(account: Account): Fault | undefined {
  const actual = termsOf(account)?.dice;
  if (actual !== 'seeded') return undefined;
  return { code: 'wrong-scheme', file: account.file, seq: 1, expected: ONLINE_SCHEMES.join(' or '), actual };
}

function alarmFault({ file, receipt }: Account): Fault | undefined {
  if (!receipt?.alarm) return undefined;
  const { seq, message: detail, expected, actual } = receipt.alarm;
  return { code: 'alarm', file, seq: Math.max(1, seq), detail, expected, actual };
}

/** The events of a match as one or more accounts tell them. */
export class History {
  readonly accounts: readonly Account[];
  readonly signatures: Signatures;
  /** The account that goes furthest without contradicting one of better standing. */
  readonly main: Account;
  readonly #forks: Fault[] = [];
  readonly #milestones = new Set<number>();

  constructor(accounts: readonly Account[], pins: readonly string[]) {
    this.accounts = accounts.toSorted((a, b) => standing(a) - standing(b));
    this.signatures = new Signatures(this.accounts, pins);
    this.main = this.accounts.reduce((main, account) => {
      const fork = this.#fork(main, account);
      if (fork) this.#forks.push(fork);
      return !fork && account.events.length > main.events.length ? account : main;
    });
  }

  #fork(standard: Account, account: Account): Fault | undefined {
    const index = account.events.findIndex(({ hash }, at) => hash !== (standard.events[at]?.hash ?? hash));
    const [expected, actual] = [standard.events[index], account.events[index]];
    if (!expected || !actual) return undefined;
    const seq = index + 1;
    return {
      code: 'histories-differ',
      file: account.file,
      otherFile: standard.file,
      seq,
      expected: difference(expected, actual),
      actual: difference(actual, expected),
      signed: [standard, account].every((either) => this.signatures.bindsServerTo(either, seq)),
    };
  }

  #judge(account: Account, secrets: ReadonlyMap<number, Secrets>): Fault | undefined {
    let state: MatchState | undefined;
    for (const [index, event] of account.events.entries()) {
      const violation = judge(state, event, secrets.get(state?.game ?? 0) ?? {});
      if (violation) {
        const { about, message: detail, expected, actual } = violation;
        const seq = index + 1;
        const signed = this.signatures.bindsServerTo(account, seq);
        return { code: CODE_OF_VIOLATION[about], file: account.file, seq, detail, expected, actual, signed };
      }
      state = advance(state, event);
      if (isMilestone(event, state)) this.#milestones.add(event.seq);
    }
    return undefined;
  }

  /** All that is wrong with the events. Of two faults at one event, the more telling comes first. */
  faults(secrets: ReadonlyMap<number, Secrets>): (Fault | undefined)[] {
    const { accounts, signatures, main } = this;
    const distinct = accounts.filter(
      (account, index) => accounts.findIndex(({ events }) => events === account.events) === index,
    );
    const violations = distinct.map((account) => this.#judge(account, secrets));
    return [
      ...signatures.brokenChains,
      ...distinct.map(schemeFault),
      ...violations,
      ...this.#forks,
      ...accounts.map(endFault),
      ...accounts.map((account) => signatures.headFault(account, main)),
      ...[...this.#milestones].map((seq) => signatures.keyFault(seq)),
    ];
  }

  /** A client's word alone, for what no other check can repeat, such as a move forged in its name. */
  get alarms(): (Fault | undefined)[] {
    return this.accounts.map(alarmFault);
  }
}
