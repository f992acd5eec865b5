import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { BLUNDER, ERROR, review } from '../../src/engine/review/index.js';
import { analyse, type JudgedTurn } from './gnubg-analysis.js';
import { percent, reportTarget } from './target.js';

const SHARED_FILES = new URL('../../../shared/data/mat-files.jsonl.gz', import.meta.url);

type Pair = readonly [ours: JudgedTurn, theirs: JudgedTurn];

/** The given `.mat` files, or else the set that lies beside the checkout. */
export function matchTexts(paths: readonly string[]): string[] {
  if (paths.length > 0) return paths.map((path) => readFileSync(path, 'utf8'));
  if (!existsSync(SHARED_FILES)) throw new Error('Name the .mat files to measure on.');
  const lines = gunzipSync(readFileSync(SHARED_FILES)).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line).text);
}

function pairsIn(mat: string): Pair[] {
  const theirs = analyse(mat).games;
  return review(mat).games.flatMap(({ turns }, game) =>
    turns.map((ours, at): Pair => {
      const their = theirs[game]?.[at];
      if (their?.seat !== ours.seat)
        throw new Error(`The readings part at turn ${at + 1} of game ${game + 1}.`);
      return [ours, their];
    }),
  );
}

function correlation(pairs: readonly Pair[], field: 'luck' | 'loss'): number {
  const mean = (of: (ours: number, theirs: number) => number): number =>
    pairs.reduce((sum, [ours, theirs]) => sum + of(ours[field], theirs[field]), 0) / pairs.length;
  const [x, y] = [mean((ours) => ours), mean((_, theirs) => theirs)];
  const spread = Math.sqrt(mean((ours) => (ours - x) ** 2) * mean((_, theirs) => (theirs - y) ** 2));
  return mean((ours, theirs) => (ours - x) * (theirs - y)) / spread;
}

function reportBlunders(title: string, pairs: readonly Pair[]): void {
  const blunders = pairs.filter(([caller]) => caller.loss >= BLUNDER);
  const seen = blunders.filter(([, other]) => other.loss >= ERROR).length;
  const share = seen / blunders.length;
  reportTarget(`${title}: ${seen} of ${blunders.length}, ${percent(share)}`, '85%', share >= 0.85);
}

/** How far the review agrees with GNU Backgammon's analysis at 2 plies. */
export function measureAgreement(paths: readonly string[]): void {
  const texts = matchTexts(paths);
  const pairs = texts.flatMap(pairsIn);
  const luck = correlation(pairs, 'luck');
  console.log(
    `${texts.length} matches, ${pairs.length} rolls; correlation of losses ${correlation(pairs, 'loss').toFixed(3)}`,
  );
  reportTarget(`correlation of luck: ${luck.toFixed(3)}`, '0.95', luck >= 0.95);
  reportBlunders(
    'its blunders that we call errors',
    pairs.map(([ours, theirs]) => [theirs, ours]),
  );
  reportBlunders('our blunders that it calls errors', pairs);
}
