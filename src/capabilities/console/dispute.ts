import type { Refusal } from '../../protocol/index.js';
import { InputError, type InputFile, type Report } from '../../verify/index.js';
import { type Case, examine, serverFiles, verifyOrSayWhy } from './examine.js';
import { findingOf } from './finding.js';
import type { Dispute } from './protocol.js';
import { hasEnded } from './stored-log.js';

/** Errors lose their class between threads, so a refusal is returned. */
export type Ruling = Dispute<Report> | { readonly refusal: Refusal };

const PLAYER = 'player/';

function refuse(message: string): Ruling {
  return { refusal: { code: 'malformed', message } };
}

function asPlayers(files: readonly InputFile[]): InputFile[] {
  return files.map(({ name, bytes }) => ({ name: `${PLAYER}${name}`, bytes }));
}

/** Checks files that name no match, which only journals may do. */
export async function settleOffline(files: readonly InputFile[]): Promise<Ruling> {
  const report = await verifyOrSayWhy({ files: asPlayers(files) });
  if (report instanceof InputError) return refuse(report.message);
  if (!report.files.some(({ kind }) => kind === 'journal'))
    return refuse('The files do not say which match they are of. Give its number.');
  return { answer: 'offline', match: null, report, finding: report.failure && findingOf(report.failure, []) };
}

/** Lays a player's files beside the server's. The server's are audited alone first, to tell whose are at fault. */
export async function settle(matter: Case, files: readonly InputFile[]): Promise<Ruling> {
  const { dossier, pinnedKeys } = matter;
  const { rows, result } = await examine(matter);
  if (dossier.match && !dossier.wasEnded && !hasEnded(rows) && !dossier.seal) {
    const message = `Match ${dossier.number} is still running, and a player's files hold its dice. Abort it, or wait for its end.`;
    return { refusal: { code: 'match-running', message } };
  }
  const match = dossier.match && { ...dossier.match, audit: result.audit };
  const report = await verifyOrSayWhy({
    files: [...serverFiles(dossier, rows), ...asPlayers(files)],
    pinnedKeys,
  });
  const damage = result.audit.finding;
  if (report instanceof InputError) {
    if (report.code === 'journal-with-match') return settleOffline(files);
    return damage
      ? { answer: 'record-damaged', match, finding: damage, report: null }
      : refuse(report.message);
  }

  const finding = report.failure && findingOf(report.failure, rows);
  if (report.failure?.signed) return { answer: 'server-contradicted', match, finding, report };
  if (damage) return { answer: 'record-damaged', match, finding: damage, report };
  if (finding) return { answer: 'files-depart', match, finding, report };
  // Agreement with nothing must not read as agreement.
  const isCompared = report.files.some(
    ({ name, kind }) => name.startsWith(PLAYER) && kind !== 'ignored' && kind !== 'password',
  );
  if (!isCompared)
    return refuse('None of the files is a receipt, a match log, a record, an archive or a journal.');
  return { answer: 'agrees', match, finding: null, report };
}
