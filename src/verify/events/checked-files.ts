import { stringify } from 'safe-stable-stringify';
import { ONLINE_SCHEMES, type Secrets, schemeOf } from '../../game/dice/index.js';
import { isTableEvent, throwViolation, type Violation } from '../../game/match/index.js';
import type { ChainedEvent } from '../../game/protocol/index.js';
import { CheckedHistory, type Flaw } from '../../game/record/checked-history.js';
import { isMilestone } from '../../game/record/head.js';
import { SIGNATURE_FAULTS } from '../../game/record/signing.js';
import type { Fault } from '../findings.js';
import { type EventFile, hasEnded } from '../input/event-file.js';
import { phrase } from '../report/messages.js';
import type { OnProgress } from '../report/report.js';
import { tableReason } from '../report/table-reason.js';
import { type CheckedFile, Signatures } from './signatures.js';

const CODE_OF_VIOLATION: Record<Violation['about'], Fault['code']> = {
  order: 'out-of-order',
  terms: 'wrong-terms',
  dice: 'wrong-throw',
  offsets: 'wrong-offsets',
  commitment: 'wrong-commitment',
  move: 'illegal-move',
  score: 'wrong-score',
  password: 'wrong-password',
};

/** What a player saw is the standard that the others are held to. */
function trustRank({ kind, receipt }: EventFile): number {
  if (receipt) return receipt.seat ? 0 : 1;
  return kind === 'record' ? 2 : 3;
}

function eventsOf({ history }: CheckedFile): readonly ChainedEvent[] {
  return history?.events ?? [];
}

/** The fields in which an event differs from another. */
function difference(event: ChainedEvent, from: ChainedEvent): string {
  const other: Record<string, unknown> = from;
  const fields = Object.entries(event).filter(
    ([name, value]) => name === 'type' || (name !== 'hash' && stringify(value) !== stringify(other[name])),
  );
  return stringify(Object.fromEntries(fields));
}

function violationFault(file: string, seq: number, { about, message, expected, actual }: Violation): Fault {
  const reason = phrase(about === 'terms' ? 'unfair-terms' : 'not-due');
  return { code: CODE_OF_VIOLATION[about], file, seq, reason, detail: message, expected, actual };
}

function flawFault({ file, history }: CheckedFile, flaw: Flaw): Fault {
  const { seq, event } = flaw;
  switch (flaw.kind) {
    case 'broken-link': {
      const misplaced = { expected: phrase('event', { seq }), actual: phrase('event', { seq: event.seq }) };
      const { expected, actual } = event.seq === seq ? flaw.violation : misplaced;
      return { code: 'broken-chain', file, seq, expected, actual };
    }
    case 'violation': {
      const fault = violationFault(file, seq, flaw.violation);
      const isAct = history?.state.stage === 'play' && flaw.violation.about === 'move' && isTableEvent(event);
      const reason = isAct && tableReason(history.state.table, event);
      return reason ? { ...fault, reason, expected: phrase('allowed-event') } : fault;
    }
    case 'forgery':
      return {
        code: 'forged-act',
        claim: `${flaw.seat}-acts`,
        file,
        seq,
        expected: phrase('players-signature'),
        actual: event.signature ?? phrase('nothing'),
        reason: phrase(`signature-${flaw.fault}`),
        detail: SIGNATURE_FAULTS[flaw.fault],
      };
  }
}

function throwFault(
  { file, history }: CheckedFile,
  secrets: ReadonlyMap<number, Secrets>,
): Fault | undefined {
  for (const { event, before } of history?.steps ?? []) {
    const violation = before && throwViolation(before, event, secrets.get(before.game) ?? {});
    if (violation) return violationFault(file, event.seq, violation);
  }
  return undefined;
}

function endFault(eventFile: EventFile): Fault | undefined {
  const { file, events, badField, kind } = eventFile;
  const seq = events.length + 1;
  if (badField !== undefined)
    return {
      code: 'malformed-event',
      file,
      seq,
      expected: phrase('known-event'),
      actual: phrase('bad-field', { field: badField }),
    };
  // A receipt may stop where its device left the match. The server's record may not.
  if (kind !== 'record' || hasEnded(eventFile)) return undefined;
  return { code: 'cut-short', file, seq, expected: phrase('event', { seq }), actual: phrase('end-of-file') };
}

function schemeFault({ file, history }: CheckedFile): Fault | undefined {
  const actual = history?.state.terms.dice;
  if (!actual || schemeOf(actual).isOnline) return undefined;
  return { code: 'wrong-scheme', file, seq: 1, expected: ONLINE_SCHEMES.join(', '), actual };
}

function alarmFault({ file, receipt }: EventFile): Fault | undefined {
  if (!receipt?.alarm) return undefined;
  const { seq, about, message: detail, expected, actual } = receipt.alarm;
  return {
    code: 'alarm',
    file,
    seq: Math.max(1, seq),
    reason: phrase('alarm', { about }),
    detail,
    expected,
    actual,
  };
}

/** What the record and the receipts tell of one match, each checked by itself and then held against the others. */
export class CheckedFiles {
  readonly all: readonly CheckedFile[];
  readonly signatures: Signatures;
  /** The file that goes furthest without contradicting one that is trusted more. */
  readonly main: CheckedFile;
  readonly #forks: Fault[] = [];

  private constructor(checkedFiles: readonly CheckedFile[], pins: readonly string[]) {
    this.all = checkedFiles;
    this.signatures = new Signatures(checkedFiles, pins);
    this.main = checkedFiles.reduce((main, copy) => {
      const fork = this.#fork(main, copy);
      if (fork) this.#forks.push(fork);
      return !fork && eventsOf(copy).length > eventsOf(main).length ? copy : main;
    });
  }

  static async check(
    eventFiles: readonly EventFile[],
    pins: readonly string[],
    onProgress?: OnProgress,
  ): Promise<CheckedFiles> {
    const total = 2 * [...new Set(eventFiles.map(({ events }) => events))].flat().length;
    let done = 0;
    const onChecked = (count: number): void => {
      done += count;
      onProgress?.(done / total);
    };
    const checkedFiles: CheckedFile[] = [];
    for (const eventFile of eventFiles.toSorted((a, b) => trustRank(a) - trustRank(b))) {
      const { history, flaw, linked } =
        checkedFiles.find(({ events }) => events === eventFile.events) ??
        (await CheckedHistory.check(eventFile.events, onChecked));
      checkedFiles.push({ ...eventFile, history, flaw, linked });
    }
    return new CheckedFiles(checkedFiles, pins);
  }

  #fork(standard: CheckedFile, copy: CheckedFile): Fault | undefined {
    const [ours, theirs] = [eventsOf(standard), eventsOf(copy)];
    const index = theirs.findIndex(({ hash }, at) => hash !== (ours[at]?.hash ?? hash));
    const [expected, actual] = [ours[index], theirs[index]];
    if (!expected || !actual) return undefined;
    const seq = index + 1;
    return {
      code: 'histories-differ',
      file: copy.file,
      otherFile: standard.file,
      seq,
      expected: difference(expected, actual),
      actual: difference(actual, expected),
      signed: [standard, copy].every((either) => this.signatures.bindsServerTo(either, seq)),
    };
  }

  /** All that is wrong with the events. Of two faults at one event, the one that says more comes first. */
  faults(secrets: ReadonlyMap<number, Secrets>): (Fault | undefined)[] {
    const { all, signatures, main } = this;
    const distinct = all.filter((copy) => all.find(({ events }) => events === copy.events) === copy);
    const ofEvents = distinct.flatMap((copy) =>
      [throwFault(copy, secrets), copy.flaw && { ...flawFault(copy, copy.flaw), flaw: copy.flaw }].map(
        (fault) => fault && { ...fault, signed: signatures.bindsServerTo(copy, fault.seq ?? 0) },
      ),
    );
    const milestones = (main.history?.steps ?? []).filter(({ event, after }) => isMilestone(event, after));
    return [
      ...ofEvents,
      ...distinct.map(schemeFault),
      ...this.#forks,
      ...all.map(endFault),
      ...all.map((copy) => signatures.headFault(copy, main)),
      ...milestones.map(({ event }) => signatures.keyFault(event.seq)),
    ];
  }

  /** A client's word alone, for what no other check can repeat, such as a command that it never sent. */
  get alarms(): (Fault | undefined)[] {
    return this.all.map(alarmFault);
  }
}
