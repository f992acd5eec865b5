import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type BySeat, SEATS, type Seat } from '../../src/game/rules/index.js';
import { GNUBG_ARGUMENTS, GNUBG_ENV } from './gnubg.js';

const CACHE = fileURLToPath(new URL('../../.cache/gnubg', import.meta.url));

/** Its "world class" level: 2 plies for the 8 best plays within 0.16. */
const SETTINGS = [
  'set threads 1',
  'set analysis chequerplay evaluation plies 2',
  'set analysis cubedecision evaluation plies 2',
  'set analysis movefilter 2 0 0 8 0.16',
];

export interface JudgedTurn {
  readonly seat: Seat;
  readonly luck: number;
  readonly loss: number;
}

export interface Errors {
  readonly decisions: number;
  readonly loss: number;
}

export interface GnubgAnalysis {
  readonly games: readonly (readonly JudgedTurn[])[];
  readonly checker: BySeat<Errors>;
  readonly cube: BySeat<Errors>;
}

/** Runs commands, and returns what was printed. */
export function askGnubg(commands: readonly string[], cwd?: string): string {
  const input = `${commands.join('\n')}\n`;
  return execFileSync('gnubg', GNUBG_ARGUMENTS, { input, cwd, env: GNUBG_ENV, encoding: 'utf8' });
}

/** A node of its SGF files: the roll, the rank of the play among those listed, each with its equity, and the luck. */
function parseTurn(node: string): JudgedTurn[] {
  const [, colour] = /^;([WB])\[\d\d/.exec(node) ?? [];
  const [, luck] = /LU\[(-?[\d.]+)\]/.exec(node) ?? [];
  if (!colour || !luck) return [];
  const [, rank = 0] = /(?<!D)A\[(\d+)\]/.exec(node) ?? [];
  const plays = node.matchAll(/\[[a-z]+ E ver \d(?: \S+){5} (\S+)/g);
  const equities = Array.from(plays, ([, equity]) => Number(equity));
  const loss = (equities[0] ?? 0) - (equities[Number(rank)] ?? 0);
  return [{ seat: colour === 'W' ? 'white' : 'black', luck: Number(luck), loss: Math.max(loss, 0) }];
}

function parseErrors(report: string, counted: string): BySeat<Errors> {
  const section = report.slice(report.indexOf(counted));
  const decisions = /^\D+(\d+) +(\d+)/.exec(section) ?? [];
  const losses = /Error total EMG \(MWC\) +(\S+) \(.*?\) +(\S+)/.exec(section) ?? [];
  const column = (at: number): Errors => ({ decisions: Number(decisions[at]), loss: -Number(losses[at]) });
  return { white: column(1), black: column(2) };
}

/** GNU Backgammon's analysis of a `.mat` file. It takes long, so it is kept unless a `fresh` one is asked for. */
export function analyse(mat: string, { only, fresh }: { only?: Seat; fresh?: boolean } = {}): GnubgAnalysis {
  const players = SEATS.map((seat, at) => `set analysis player ${at} analyse ${(only ?? seat) === seat}`);
  const settings = [...SETTINGS, ...players];
  const name = createHash('sha256')
    .update([...settings, mat].join('\n'))
    .digest('hex');
  const file = (ending: string): string => `${CACHE}/${name}.${ending}`;
  if (fresh || !existsSync(file('txt'))) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(file('mat'), mat);
    const save = ['set confirm save off', `save match ${name}.sgf`, 'show statistics match'];
    const report = askGnubg([...settings, `import mat ${name}.mat`, 'analyse match', ...save], CACHE);
    writeFileSync(file('txt'), report);
  }
  const report = readFileSync(file('txt'), 'utf8');
  const games = readFileSync(file('sgf'), 'utf8').split('(;FF').slice(1);
  return {
    games: games.map((game) => game.split('\n').flatMap(parseTurn)),
    checker: parseErrors(report, 'Unforced moves'),
    cube: parseErrors(report, 'Close or actual cube decisions'),
  };
}
