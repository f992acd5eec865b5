import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import type { TournamentReport } from '../capabilities/tournaments/check/check.js';
import { ON_WORD } from '../capabilities/tournaments/check/findings.js';
import { type Shelf, shelfInZip } from '../capabilities/tournaments/check/shelf.js';
import { RECORD_FILE } from '../capabilities/tournaments/protocol.js';
import type { Act } from '../capabilities/tournaments/rules/events.js';
import { InputError } from '../verify/index.js';
import { printable, table } from './terminal.js';

/** A tournament's download, as its ZIP or unpacked. Undefined for anything else. */
export async function shelfAt(path: string): Promise<Shelf | undefined> {
  const folder = basename(path) === RECORD_FILE ? dirname(path) : path;
  if (!existsSync(join(folder, RECORD_FILE))) {
    const bytes = /\.zip$/i.test(path) && (await readFile(path).catch(() => undefined));
    return bytes ? shelfInZip(path, bytes) : undefined;
  }
  // Copied out by itself, the record would seem to have lost every match.
  if (!existsSync(join(folder, 'matches')) && folder !== path)
    throw new InputError('malformed', { file: path, cause: 'it needs the rest of its ZIP beside it' });
  const paths = (await readdir(folder, { recursive: true })).map((name) => name.replaceAll(sep, '/'));
  return { name: path, paths, read: (name) => readFile(join(folder, name)) };
}

function actLine(act: Act, names: readonly string[]): string {
  const entrant = 'entrant' in act ? act.entrant : 'winner' in act && act.winner;
  const what = [act.type, 'fixture' in act && act.fixture, entrant && names[entrant - 1]]
    .filter(Boolean)
    .join(' ');
  return `On the organiser's word: ${what}: ${act.reason}`;
}

export function makeTournamentText(report: TournamentReport): string {
  const { verdict, name, failure, matches, names, acts, remarks, standings, keys, logKeys } = report;
  const heading = `${verdict.toUpperCase()}: ${name}`;
  const lines = failure
    ? [heading, `${failure.subject}: ${failure.text}`, failure.detail ?? '']
    : [
        heading,
        `The draw, every pairing and ${report.isFinished ? 'the standings' : 'every result'} follow from the record. Matches checked: ${matches}.`,
        `Proved by a player's receipt in the match's folder: ${report.proved}. Without one, a server could have made a match up.`,
        ...(report.isFinished ? [] : ['The tournament was not played to its end.']),
        ...table(
          standings.map(({ place, name: player }) => [String(place), player]),
          '  ',
        ),
        ...acts.map((act) => actLine(act, names)),
        ...remarks.map(({ code, subject }) => `${ON_WORD[code]}: ${subject}`),
        "On the server's word: who the entrants are, and that it did not choose the last randomness of the draw.",
        `Signed by: ${keys.join(', ')}`,
        ...logKeys.map((key) => `Public log: ${key}`),
      ];
  return lines.map(printable).join('\n');
}
