import { explain, explainInput } from '../../../../api/admin-refusal.js';
import type { Finding } from '../../../../api/audit.js';
import { phrase } from '../../../../api/audit-wording/phrase.js';
import type { Difference, Dispute, Version } from '../../../../api/dispute.js';
import type { Refusal, SignedHead } from '../../../../game/protocol/index.js';
import { CheckedHistory } from '../../../../game/record/checked-history.js';
import { hasValidSignature, isPinned } from '../../../../game/record/head.js';
import { InputError, verify } from '../../../../verify/index.js';
import { type EventFile, playersReceipts } from '../../../../verify/input/event-file.js';
import { verifyMatch } from '../../../../verify/verify.js';
import { type Case, type Examination, recordName, serverFiles } from '../examine.js';
import { finding, findingOf, tablePlace } from '../finding.js';
import type { MatchRows } from '../store/match-rows.js';
import { hasEnded } from '../stored-log.js';
import { ruleOnAct } from './act-ruling.js';
import { firstDifference } from './difference.js';
import { type Evidence, orInputError, type PlayerFiles } from './player-files.js';

export type Settlement = Dispute | { readonly refusal: Refusal };

const NOTHING_TO_COMPARE = { refusal: explain('malformed', phrase('nothing-to-compare')) };
const UNMATCHED = { match: null, difference: null, ruling: null };

/** Checks files that name no match, which only journals may do. */
export async function settleOffline({ files, evidence }: PlayerFiles): Promise<Settlement> {
  if (evidence instanceof InputError) return { refusal: explainInput(evidence) };
  if (evidence.journals.length === 0) {
    if (evidence.eventFiles.length > 0) return NOTHING_TO_COMPARE;
    if (evidence.shots.length > 0) return { refusal: explain('malformed', phrase('which-match')) };
  }
  const report = await orInputError(verify({ files }));
  if (report instanceof InputError) return { refusal: explainInput(report) };
  return {
    ...UNMATCHED,
    answer: 'offline',
    report,
    finding: report.failure && findingOf(report.failure, []),
  };
}

/**
 * The server signs other things than matches, so a head counts only beside the history that it stands for.
 * That history must have both players, since the server deletes invitations that nobody accepted.
 */
async function signedHeadIn(
  { events, heads }: EventFile,
  id: string,
  pinnedKeys: readonly string[],
): Promise<SignedHead | undefined> {
  const { history } = await CheckedHistory.check(events);
  return heads.findLast(
    (head) =>
      head.match === id &&
      history?.events[head.seq - 1]?.hash === head.hash &&
      history.steps[head.seq - 1]?.after.black &&
      isPinned(head.key, pinnedKeys) &&
      hasValidSignature(head),
  );
}

/** For an id that the database lacks. One signature of ours is proof enough, whatever else the files say. */
export async function settleDeleted(
  { files, evidence }: PlayerFiles,
  id: string,
  pinnedKeys: readonly string[],
): Promise<Dispute | undefined> {
  const eventFiles = evidence instanceof InputError ? [] : evidence.eventFiles;
  const heads = await Promise.all(eventFiles.map((eventFile) => signedHeadIn(eventFile, id, pinnedKeys)));
  const head = heads.find(Boolean);
  if (!head) return undefined;
  const report = await orInputError(verify({ files, pinnedKeys }));
  const signed = `id=${id}, seq=${head.seq}`;
  return {
    ...UNMATCHED,
    answer: 'match-deleted',
    finding: finding('signed-and-gone', tablePlace(phrase('at-match')), signed),
    report: report instanceof InputError ? null : report,
  };
}

/** Agreement with nothing must not read as agreement. */
function isComparable({ eventFiles, logs, shots }: Evidence, { number, games }: MatchRows): boolean {
  const isOfMatch = ({ address, gameId }: Evidence['shots'][number]): boolean =>
    address ? address.match === number : gameId === undefined || games.some(({ id }) => id === gameId);
  return (
    eventFiles.some(({ events }) => events.length > 0) ||
    logs.some((log) => log.games.length > 0) ||
    shots.some((copy) => copy.keptFor === undefined && isOfMatch(copy))
  );
}

/** Where a chain breaks, the verifier has only two hashes to show. Here there are both sides' events. */
function inWords(found: Finding, difference: Difference | null, broken: 'server' | 'player'): Finding {
  if (found.code !== 'broken-chain' || found.seq !== difference?.seq) return found;
  const quote = ({ file, text }: Version): string => `${text} (${file})`;
  const sound = broken === 'server' ? difference.player : difference.server;
  return { ...found, expected: quote(sound), actual: quote(difference[broken]) };
}

/** Lays a player's files beside the server's, which were audited alone first, to tell whose are at fault. */
export async function settle(
  { stored, pinnedKeys }: Case,
  { rows, history, result: { audit } }: Examination,
  sent: PlayerFiles,
): Promise<Settlement> {
  if (stored.match && !stored.wasEnded && !hasEnded(rows) && !stored.passed)
    return { refusal: explain('match-running', phrase('still-running', { match: stored.number })) };
  const { evidence } = sent;
  if (evidence instanceof InputError) return { refusal: explainInput(evidence) };
  const outcome = await orInputError(
    verifyMatch({ files: [...serverFiles(stored, rows), ...sent.files], pinnedKeys }),
  );
  if (outcome instanceof InputError && outcome.code === 'journal-with-match') return settleOffline(sent);

  const together = outcome instanceof InputError ? undefined : outcome;
  const report = together?.report ?? null;
  const difference = firstDifference(recordName(stored.number), rows, evidence);
  const ruling = ruleOnAct(history, playersReceipts(evidence.eventFiles), together, sent.event);
  if (sent.event !== undefined && !ruling && !audit.finding)
    return { refusal: explain('malformed', phrase('no-act', { seq: sent.event })) };
  const facts = { match: stored.match && { ...stored.match, audit }, difference, ruling, report };
  const found = report?.failure ? findingOf(report.failure, rows) : null;
  if (report?.failure?.signed) return { ...facts, answer: 'server-contradicted', finding: found };
  if (audit.finding)
    return { ...facts, answer: 'record-damaged', finding: inWords(audit.finding, difference, 'server') };
  if (found) return { ...facts, answer: 'files-depart', finding: inWords(found, difference, 'player') };
  if (outcome instanceof InputError) return { refusal: explainInput(outcome) };
  return isComparable(evidence, stored) ? { ...facts, answer: 'agrees', finding: null } : NOTHING_TO_COMPARE;
}
