import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { BLUNDER, ERROR, type Review, review, summarise } from '../../src/engine/review/index.js';
import { SEATS } from '../../src/game/rules/index.js';
import { analyse, type GnubgAnalysis, type JudgedTurn } from './gnubg-analysis.js';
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

/** One player in one match: our PR, and GNU Backgammon's thousandths of equity lost a decision. */
interface Rating {
  readonly pr: number;
  readonly rate: number;
  readonly decisions: { readonly ours: number; readonly theirs: number };
}

function ratingsIn(ours: Review, { checker, cube }: GnubgAnalysis): Rating[] {
  const { players } = summarise(ours);
  return SEATS.flatMap((seat) => {
    const { pr, decisions } = players[seat].overall;
    const theirs = checker[seat].decisions + cube[seat].decisions;
    const rate = (1000 * (checker[seat].loss + cube[seat].loss)) / theirs;
    return pr === null || theirs === 0 ? [] : { pr, rate, decisions: { ours: decisions, theirs } };
  });
}

function pairsIn({ games }: Review, { games: theirs }: GnubgAnalysis): Pair[] {
  return games.flatMap(({ turns }, game) =>
    turns.map((ours, at): Pair => {
      const their = theirs[game]?.[at];
      if (their?.seat !== ours.seat)
        throw new Error(`The readings part at turn ${at + 1} of game ${game + 1}.`);
      return [ours, their];
    }),
  );
}

function correlation(pairs: readonly (readonly [number, number])[]): number {
  const mean = (of: (ours: number, theirs: number) => number): number =>
    pairs.reduce((sum, [ours, theirs]) => sum + of(ours, theirs), 0) / pairs.length;
  const [x, y] = [mean((ours) => ours), mean((_, theirs) => theirs)];
  const spread = Math.sqrt(mean((ours) => (ours - x) ** 2) * mean((_, theirs) => (theirs - y) ** 2));
  return mean((ours, theirs) => (ours - x) * (theirs - y)) / spread;
}

function reportBlunders(title: string, pairs: readonly Pair[], target: number): void {
  const blunders = pairs.filter(([caller]) => caller.loss >= BLUNDER);
  const seen = blunders.filter(([, other]) => other.loss >= ERROR).length;
  const share = seen / blunders.length;
  reportTarget(
    `${title}: ${seen} of ${blunders.length}, ${percent(share)}`,
    percent(target),
    share >= target,
  );
}

function reportRatings(ratings: readonly Rating[]): void {
  const total = (of: (rating: Rating) => number): number => ratings.reduce((sum, each) => sum + of(each), 0);
  const [ours, theirs] = [
    total(({ decisions }) => decisions.ours),
    total(({ decisions }) => decisions.theirs),
  ];
  const pr = total((each) => each.pr * each.decisions.ours) / ours;
  const rate = total((each) => each.rate * each.decisions.theirs) / theirs;
  const agreed = correlation(ratings.map((each) => [each.pr, each.rate]));
  reportTarget(
    `correlation of PR with its error rate, over ${ratings.length} players: ${agreed.toFixed(3)}`,
    '0.95',
    agreed >= 0.95,
  );
  console.log(
    `in all, PR ${pr.toFixed(2)} over ${ours} decisions, and its error rate ${rate.toFixed(2)} over ${theirs}`,
  );
}

/** How far the review agrees with GNU Backgammon's analysis at 2 plies. */
export function measureAgreement(paths: readonly string[]): void {
  const texts = matchTexts(paths);
  const matches = texts.map((text) => [review(text), analyse(text)] as const);
  const pairs = matches.flatMap((both) => pairsIn(...both));
  const correlationOf = (field: 'luck' | 'loss'): number =>
    correlation(pairs.map(([ours, theirs]) => [ours[field], theirs[field]]));
  const luck = correlationOf('luck');
  console.log(
    `${texts.length} matches, ${pairs.length} rolls; correlation of losses ${correlationOf('loss').toFixed(3)}`,
  );
  reportTarget(`correlation of luck: ${luck.toFixed(3)}`, '0.95', luck >= 0.95);
  reportBlunders(
    'its blunders that we call errors',
    pairs.map(([ours, theirs]) => [theirs, ours]),
    0.85,
  );
  reportBlunders('our blunders that it calls errors', pairs, 0.97);
  reportRatings(matches.flatMap((both) => ratingsIn(...both)));
}
