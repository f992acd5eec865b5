import { stringify } from 'safe-stable-stringify';
import { ONLINE_SCHEMES, type Secrets, schemeOf } from '../../dice/index.js';
import { advance, judge, type MatchState, type Violation } from '../../match/index.js';
import type { ChainedEvent } from '../../protocol/index.js';
import { isMilestone } from '../../record/head.js';
import type { Fault } from '../findings.js';
import { hasEnded, type Telling, termsOf } from '../input/telling.js';
import type { OnProgress } from '../report/report.js';
import { forgedAct } from './acts.js';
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
function standing({ kind, receipt }: Telling): number {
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

function endFault(telling: Telling): Fault | undefined {
  const { file, events, damage, kind } = telling;
  const seq = events.length + 1;
  if (damage)
    return { code: 'malformed-event', file, seq, expected: 'an event of a known form', actual: damage };
  // A receipt may stop where its device left the match. The server's record may not.
  if (kind !== 'record' || hasEnded(telling)) return undefined;
  return { code: 'cut-short', file, seq, expected: `event ${seq}`, actual: 'the end of the file' };
}

function schemeFault(telling: Telling): Fault | undefined {
  const actual = termsOf(telling)?.dice;
  if (!actual || schemeOf(actual).isOnline) return undefined;
  return { code: 'wrong-scheme', file: telling.file, seq: 1, expected: ONLINE_SCHEMES.join(' or '), actual };
}

function alarmFault({ file, receipt }: Telling): Fault | undefined {
  if (!receipt?.alarm) return undefined;
  const { seq, message: detail, expected, actual } = receipt.alarm;
  return { code: 'alarm', file, seq: Math.max(1, seq), detail, expected, actual };
}

/** The events of a match as one or more tellings tell them. */
export class History {
  readonly tellings: readonly Telling[];
  readonly signatures: Signatures;
  /** The telling that goes furthest without contradicting one of better standing. */
  readonly main: Telling;
  readonly #forks: Fault[] = [];
  readonly #milestones = new Set<number>();

  constructor(tellings: readonly Telling[], pins: readonly string[]) {
    this.tellings = tellings.toSorted((a, b) => standing(a) - standing(b));
    this.signatures = new Signatures(this.tellings, pins);
    this.main = this.tellings.reduce((main, telling) => {
      const fork = this.#fork(main, telling);
      if (fork) this.#forks.push(fork);
      return !fork && telling.events.length > main.events.length ? telling : main;
    });
  }

  #fork(standard: Telling, telling: Telling): Fault | undefined {
    const index = telling.events.findIndex(({ hash }, at) => hash !== (standard.events[at]?.hash ?? hash));
    const [expected, actual] = [standard.events[index], telling.events[index]];
    if (!expected || !actual) return undefined;
    const seq = index + 1;
    return {
      code: 'histories-differ',
      file: telling.file,
      otherFile: standard.file,
      seq,
      expected: difference(expected, actual),
      actual: difference(actual, expected),
      signed: [standard, telling].every((either) => this.signatures.bindsServerTo(either, seq)),
    };
  }

  #judge(telling: Telling, secrets: ReadonlyMap<number, Secrets>, onEvent: () => void): Fault | undefined {
    let state: MatchState | undefined;
    for (const [index, event] of telling.events.entries()) {
      const violation = judge(state, event, secrets.get(state?.game ?? 0) ?? {});
      if (violation) {
        const { about, message: detail, expected, actual } = violation;
        const seq = index + 1;
        const signed = this.signatures.bindsServerTo(telling, seq);
        return { code: CODE_OF_VIOLATION[about], file: telling.file, seq, detail, expected, actual, signed };
      }
      state = advance(state, event);
      onEvent();
      if (isMilestone(event, state)) this.#milestones.add(event.seq);
    }
    return undefined;
  }

  /** All that is wrong with the events. Of two faults at one event, the more telling comes first. */
  async faults(
    secrets: ReadonlyMap<number, Secrets>,
    onProgress?: OnProgress,
  ): Promise<(Fault | undefined)[]> {
    const { tellings, signatures, main } = this;
    const distinct = tellings.filter(
      (telling, index) => tellings.findIndex(({ events }) => events === telling.events) === index,
    );
    // Each event is judged, and then its signature is checked.
    const total = 2 * distinct.reduce((sum, { events }) => sum + events.length, 0);
    let done = 0;
    const onChecked = (count = 1): void => {
      done += count;
      onProgress?.(done / total);
    };
    const violations = distinct.map((telling) => this.#judge(telling, secrets, onChecked));
    const forgeries: Fault[] = [];
    for (const telling of distinct) {
      const forged = await forgedAct(telling, onChecked);
      if (forged) forgeries.push({ ...forged, signed: signatures.bindsServerTo(telling, forged.seq) });
    }
    return [
      ...signatures.brokenChains,
      ...distinct.map(schemeFault),
      ...violations,
      ...forgeries,
      ...this.#forks,
      ...tellings.map(endFault),
      ...tellings.map((telling) => signatures.headFault(telling, main)),
      ...[...this.#milestones].map((seq) => signatures.keyFault(seq)),
    ];
  }

  /** A client's word alone, for what no other check can repeat, such as an unsigned move in its name. */
  get alarms(): (Fault | undefined)[] {
    return this.tellings.map(alarmFault);
  }
}
