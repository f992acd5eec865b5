import type { CheckedHistory, Flaw } from '../game/record/checked-history.js';
import { isKeyOrId } from '../game/record/head.js';
import { checkEvents } from './events/check-events.js';
import type { Findings } from './findings.js';
import { termsOf } from './input/event-file.js';
import { type Evidence, sortEvidence } from './input/evidence.js';
import { InputError, unreadable } from './input/input-error.js';
import { checkJournals } from './logs/check-journals.js';
import { checkLogs } from './logs/check-logs.js';
import type { OnProgress, Report, VerifyInput } from './report/report.js';
import { reportOf } from './report/verdict.js';

interface Label {
  readonly file: string;
  readonly kind: string;
  readonly number: number;
  readonly id?: string;
}

export function parsePin(typed: string): string {
  const key = typed.trim().toLowerCase();
  if (!isKeyOrId(key)) throw new InputError('bad-key', { key: typed.slice(0, 80) });
  return key;
}

function labelsOf({ eventFiles, logs }: Evidence): Label[] {
  const ofEventFiles = eventFiles.flatMap(({ file, kind, events }) => {
    const terms = termsOf({ events });
    return terms ? [{ file, kind, number: terms.number, id: terms.id }] : [];
  });
  const ofLogs = logs.map(({ file, tags }) => {
    const number = tags.Match?.value ?? '';
    if (/^\d{1,15}$/.test(number)) return { file, kind: 'log', number: Number(number) };
    throw unreadable(file, 'bad-number', { tag: 'Match' });
  });
  return [...ofEventFiles, ...ofLogs];
}

/**
 * Two servers can each have a match 17, so two receipts with different ids are of different matches.
 * But a record that has a receipt's number or id claims to be that match, and is held to it.
 */
function areOfOneMatch(a: Label, b: Label): boolean {
  if (a.id === undefined || b.id === undefined) return a.number === b.number;
  return a.id === b.id || (a.number === b.number && a.kind !== b.kind);
}

function check(
  evidence: Evidence,
  pins: readonly string[],
  onProgress?: OnProgress,
): Findings | Promise<Findings> {
  const labels = labelsOf(evidence);
  for (const label of labels) {
    const other = labels.find((candidate) => !areOfOneMatch(label, candidate));
    if (other) throw new InputError('several-matches', { file: label.file, other: other.file });
  }
  const { journals, eventFiles, logs } = evidence;
  const [journal] = journals;
  const online = eventFiles[0] ?? logs[0];
  if (journal && online)
    throw new InputError('journal-with-match', { file: journal.file, other: online.file });
  if (journal) return checkJournals(journals);
  return eventFiles.length > 0 ? checkEvents(evidence, pins, onProgress) : checkLogs(evidence);
}

/** A report, and what it stands on. */
export interface Verification {
  readonly report: Report;
  /** The events before the report's failure, or all where it has none. Undefined without a record or a receipt. */
  readonly history: CheckedHistory | undefined;
  /** Where the report fails at an event that did not bear checking. */
  readonly flaw: Flaw | undefined;
}

/** For a caller that goes on from what the match shows, to a ruling, a rating or a tournament's result. */
export async function verifyMatch(input: VerifyInput): Promise<Verification> {
  const pins = (input.pinnedKeys ?? []).map(parsePin);
  const evidence = await sortEvidence(input);
  const findings = await check(evidence, pins, input.onProgress);
  return {
    report: reportOf(findings, evidence.files),
    history: findings.history,
    flaw: findings.fault?.flaw,
  };
}

/** Files in, verdict out. Rejects with an `InputError` when the files allow no verdict. */
export async function verify(input: VerifyInput): Promise<Report> {
  return (await verifyMatch(input)).report;
}
