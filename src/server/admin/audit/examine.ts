import { FALSE_ALARM_CHANCE, type Finding } from '../../../api/audit.js';
import { phrase } from '../../../api/audit-wording/phrase.js';
import { MATCH_FILES } from '../../../formats/match-files.js';
import { schemeOf } from '../../../game/dice/index.js';
import type { CheckedHistory } from '../../../game/record/checked-history.js';
import { RECORD_FORMAT } from '../../../game/record/match-record.js';
import { RECEIPT_FORMAT } from '../../../game/record/receipt.js';
import { SEATS } from '../../../game/rules/index.js';
import { countOwnRolls, improbability } from '../../../game/stats/index.js';
import { InputError, type InputFile, type Report } from '../../../verify/index.js';
import { type Verification, verifyMatch } from '../../../verify/verify.js';
import { orInputError } from './dispute/player-files.js';
import { eventPlace, finding, findingOf, tablePlace } from './finding.js';
import {
  digestFinding,
  digestOf,
  leafFinding,
  logFinding,
  signatureFinding,
  summaryFinding,
  tablesFinding,
} from './row-checks.js';
import type { MatchRows } from './store/match-rows.js';
import type { AuditResult } from './store/results.js';
import { archivesOf, eventsOf, hasEnded, type LogRow, readLog } from './stored-log.js';

export interface Case {
  readonly stored: MatchRows;
  readonly pinnedKeys: readonly string[];
  readonly now: number;
}

export interface Examination {
  readonly rows: readonly LogRow[];
  readonly report: Report | null;
  /** The stored events, as far as they passed. */
  readonly history: CheckedHistory | undefined;
  readonly result: AuditResult;
}

export const recordName = (match: number): string => `server/${MATCH_FILES.record.name(match)}`;

/**
 * The record and the archives. A match that has not ended has neither a record nor the password yet,
 * so its log goes in as a spectator's receipt, which may stop anywhere.
 */
export function serverFiles(stored: MatchRows, rows: readonly LogRow[]): InputFile[] {
  const isOver = hasEnded(rows);
  const form = isOver ? RECORD_FORMAT : { ...RECEIPT_FORMAT, match: stored.match?.id, seat: null, games: [] };
  const record = { ...form, events: eventsOf(rows), heads: rows.flatMap(({ head }) => head ?? []) };
  return [
    { name: recordName(stored.number), bytes: Buffer.from(JSON.stringify(record)) },
    ...(isOver ? archivesOf(stored) : []).map(({ name, bytes }) => ({ name: `server/${name}`, bytes })),
  ];
}

/** The verifier gives no verdict on an event that looks damaged, but it does name it. */
function unverifiable(error: unknown): Finding {
  const seq = error instanceof InputError && error.code === 'altered-event' && Number(error.values.seq);
  const place = seq ? eventPlace(seq) : tablePlace(phrase('at-files'));
  return finding('unverifiable', place, '', error instanceof InputError ? error.message : String(error));
}

function firstFinding(
  stored: MatchRows,
  rows: readonly LogRow[],
  outcome: Report | InputError,
): Finding | undefined {
  if (!stored.match && stored.leaf && rows.length === 0) return leafFinding(stored, rows);
  if (!stored.match) return finding('deleted-match', tablePlace(phrase('at-match')));
  const inLog = logFinding(rows);
  const failure = outcome instanceof InputError ? null : outcome.failure;
  // A row that is gone or unreadable breaks the chain too, and says better why.
  const isLogFirst = inLog && (failure?.seq ?? Number.POSITIVE_INFINITY) >= (inLog.seq ?? 0);
  if (failure && !isLogFirst) return findingOf(failure, rows);
  return (
    inLog ??
    signatureFinding(rows) ??
    summaryFinding(stored, rows) ??
    tablesFinding(stored, rows) ??
    leafFinding(stored, rows) ??
    (outcome instanceof InputError ? unverifiable(outcome) : digestFinding(stored, rows))
  );
}

function diceOf(match: number, { scheme, games }: Report): Pick<AuditResult, 'tallies' | 'suspects'> {
  const uploads = (scheme && schemeOf(scheme).isLoadable ? games : []).flatMap(
    ({ game, sequences, starts }) =>
      SEATS.flatMap((seat) =>
        sequences[seat] ? [{ match, game, seat, ...improbability(sequences[seat], starts?.[seat]) }] : [],
      ),
  );
  const tallies = SEATS.map((seat) => {
    const counts = countOwnRolls(games, seat);
    return { match, seat, ...counts, uploads: uploads.filter((upload) => upload.seat === seat).length };
  });
  return { tallies, suspects: uploads.filter(({ pValue }) => pValue <= FALSE_ALARM_CHANCE) };
}

async function judge(
  { stored, pinnedKeys }: Case,
  rows: readonly LogRow[],
): Promise<{ verified?: Verification; found: Finding | null }> {
  try {
    const outcome = await orInputError(verifyMatch({ files: serverFiles(stored, rows), pinnedKeys }));
    if (outcome instanceof InputError) return { found: firstFinding(stored, rows, outcome) ?? null };
    return { verified: outcome, found: firstFinding(stored, rows, outcome.report) ?? null };
  } catch (error) {
    // Rows that break a check fail that one match. They must not stop the audit of all the others.
    return { found: unverifiable(error) };
  }
}

/** Puts a match before the verifier that players use, and then checks its rows against each other. */
export async function examine(matter: Case): Promise<Examination> {
  const { stored } = matter;
  const rows = readLog(stored);
  const { verified, found } = await judge(matter, rows);
  const report = verified?.report ?? null;
  const history = found ? verified?.history?.before(found.seq ?? 1) : verified?.history;
  const isSettled = !found && report !== null && hasEnded(rows);
  const result: AuditResult = {
    match: stored.number,
    audit: {
      verdict: found ? 'failed' : 'consistent',
      at: new Date(matter.now).toISOString(),
      finding: found,
    },
    passed: isSettled ? digestOf(stored, rows) : null,
    ...(isSettled ? diceOf(stored.number, report) : { tallies: [], suspects: [] }),
  };
  return { rows, report, history, result };
}
