import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { RECORD_FILE } from '../api/tournaments.js';
import type { Act } from '../game/tournament/events.js';
import { unreadable } from '../verify/input/input-error.js';
import { checkBytes, INPUT_LIMITS } from '../verify/input/limits.js';
import type { TournamentReport } from '../verify/tournament/check.js';
import { checkDownloadSize, type Download, shelfInZip } from '../verify/tournament/download.js';
import { type Failure, ON_WORD } from '../verify/tournament/findings.js';
import { readWithinLimit } from './read-files.js';
import { printable, table } from './terminal.js';

async function downloadAt(path: string): Promise<Download | undefined> {
  const folder = basename(path) === RECORD_FILE ? dirname(path) : path;
  if (!existsSync(join(folder, RECORD_FILE))) {
    if (!/\.zip$/i.test(path)) return undefined;
    checkDownloadSize(path, (await stat(path).catch(() => undefined))?.size ?? 0);
    const bytes = await readFile(path).catch(() => undefined);
    return bytes && shelfInZip(path, bytes);
  }
  // Copied out by itself, the record would seem to have lost every match.
  if (!existsSync(join(folder, 'matches')) && folder !== path) throw unreadable(path, 'lone-record');
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'));
  async function read(file: string): Promise<Uint8Array> {
    const bytes = await readWithinLimit(join(folder, file));
    checkBytes(file, bytes.length, INPUT_LIMITS.fileBytes, 'max-file-size');
    return bytes;
  }
  return { name: folder, paths, read };
}

/** Whether this is an unpacked download, or lies in one. */
function isInDownload(path: string): boolean {
  const here = resolve(path);
  return existsSync(join(here, RECORD_FILE)) || (dirname(here) !== here && isInDownload(dirname(here)));
}

/**
 * Finds a tournament's download among the paths, as its ZIP or unpacked, and gives the paths that the user has
 * added to it. What lies in an unpacked download is not among those, even if a wildcard has named it.
 */
export async function tournamentAmong(
  paths: readonly string[],
): Promise<{ download: Download; added: string[] } | undefined> {
  for (const path of paths) {
    const download = await downloadAt(path);
    if (download) return { download, added: paths.filter((other) => other !== path && !isInDownload(other)) };
  }
  return undefined;
}

function actLine(act: Act, names: readonly string[]): string {
  const entrant = 'entrant' in act ? act.entrant : 'winner' in act && act.winner;
  const what = [act.type, 'fixture' in act && act.fixture, entrant && names[entrant - 1]]
    .filter(Boolean)
    .join(' ');
  return `On the organiser's word: ${what}: ${act.reason}`;
}

function failureLines({ subject, text, detail, signedBy }: Failure): string[] {
  const blame =
    signedBy.length > 0
      ? `This is signed by ${signedBy.join(', ')}. If the site has that key, the site is at fault.`
      : 'No signature shows who is at fault. If your copy may have been changed, download it again.';
  return [`${subject}: ${text}`, ...(detail ? [detail] : []), blame];
}

function findingLines(report: TournamentReport): string[] {
  const { matches, proved, names, isFinished, limits } = report;
  return [
    `The draw, every pairing and ${isFinished ? 'the standings' : 'every result'} follow from the record. Matches checked: ${matches}.`,
    `Proved by a receipt that you added: ${proved}. Without one, a server could have made a match up.`,
    ...(limits ? [limits.text] : []),
    ...report.warnings.map(({ subject, text }) => `Warning: ${subject}: ${text}`),
    ...(isFinished ? [] : ['The tournament was not played to its end.']),
    ...table(
      report.standings.map(({ place, name, division, moves }) => [
        ...(division ? [`Division ${division}`] : []),
        String(place),
        moves ? `${name} (goes ${moves})` : name,
      ]),
      '  ',
    ),
    ...report.receipts.map(({ subject, file }) => `Your receipt of ${subject}: ${file}`),
    ...report.acts.map((act) => actLine(act, names)),
    ...report.remarks.map(({ code, subject }) => `${ON_WORD[code]}: ${subject}`),
    "On the server's word: who the entrants are, and that it did not choose the last randomness of the draw.",
    ...(report.isDrawUnbound
      ? [
          "On the server's word: the secret and the randomness of the draw, which the matches of a version 1 record do not name.",
        ]
      : []),
    `Signed by: ${report.keys.join(', ')}`,
    ...report.logKeys.map((key) => `Public log: ${key}`),
  ];
}

export function makeTournamentText(report: TournamentReport): string {
  const { verdict, name, failure, limits } = report;
  const trust =
    !failure && limits?.code === 'classic' ? " (each player's own sequence is taken on trust)" : '';
  const lines = failure ? failureLines(failure) : findingLines(report);
  return [`${verdict.toUpperCase()}: ${name}${trust}`, ...lines].map(printable).join('\n');
}
