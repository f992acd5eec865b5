import { readFileSync } from 'node:fs';
import { seededRandom } from '../../scripts/train/random.js';
import { JUDGED_BYTES, type Path } from '../../src/engine/bot/kernel.js';
import { startEvaluator } from '../../src/engine/bot/model.js';
import { readMatch, review } from '../../src/engine/review/index.js';
import { positionOf } from '../../src/game/match/index.js';
import { legalPlays, type Position } from '../../src/game/rules/index.js';
import { computer } from './contestant.js';
import { analyse, askGnubg } from './gnubg-analysis.js';
import { playMatch } from './referee.js';
import { reportTarget } from './target.js';

/** The fastest of several short rounds is the one that other programs disturbed least. */
const ROUNDS = 40;
const TICKS_A_SECOND = 100;

function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** Of this process and the programs that it has run, as Linux counts it. The wall clock would count other work too. */
function processorSecondsOf(work: () => unknown): number {
  const ticks = (): number => {
    const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]?.split(' ') ?? [];
    return fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
  };
  const before = ticks();
  work();
  return (ticks() - before) / TICKS_A_SECOND;
}

/** The result of every legal play of every roll, in the order in which a search would meet them. */
function positionsIn(mat: string): Position[] {
  const turns = readMatch(mat).games.flatMap(({ acts }) => acts.filter((act) => act.type === 'played'));
  const plays = turns.flatMap(({ before, seat, roll }) =>
    legalPlays('backgammon', positionOf(before, seat), roll),
  );
  return plays.map(({ result }) => result);
}

/** A round of judging all the positions. Each is judged `afresh`, or by how it differs from the one before. */
function roundOf(path: Path, positions: readonly Position[], afresh: boolean): () => void {
  const { kernel } = startEvaluator('backgammon', path);
  const { allocate, restart, judge } = kernel.run;
  const first = allocate(positions.length * JUDGED_BYTES);
  const addresses = positions.map((position, at) => kernel.write(position, first + at * JUDGED_BYTES));
  restart();
  return () => {
    for (const address of addresses) {
      if (afresh) restart();
      judge(address);
    }
  };
}

function comparePaths(positions: readonly Position[], afresh: boolean): void {
  const rounds = [roundOf('vector', positions, afresh), roundOf('plain', positions, afresh)];
  const times = Array.from({ length: ROUNDS }, () => rounds.map(secondsOf));
  const [vector = 0, plain = 0] = rounds.map(
    (_, path) => positions.length / Math.min(...times.map((both) => both[path] ?? 0)),
  );
  const rates = `vector ${vector.toFixed(0)}, plain ${plain.toFixed(0)}, ratio ${(vector / plain).toFixed(2)}`;
  reportTarget(
    `positions a second, ${afresh ? 'each afresh' : 'as in a search'}: ${rates}`,
    '3',
    vector >= 3 * plain,
  );
}

export async function measureSpeed(seed: string): Promise<void> {
  const player = computer('intermediate');
  const { mat } = await playMatch('backgammon', 7, [player, player], seededRandom(`${seed} speed`));
  const positions = positionsIn(mat);
  comparePaths(positions, true);
  comparePaths(positions, false);
  const [, rate] = /result: (\d+)/.exec(askGnubg(['set threads 1', 'calibrate 20'])) ?? [];
  console.log(`positions a second, GNU Backgammon by its own "calibrate": ${rate}`);

  const ours = processorSecondsOf(() => review(mat));
  const theirs = processorSecondsOf(() => analyse(mat, { fresh: true }));
  const turns = readMatch(mat).games.flatMap(({ acts }) => acts).length;
  const times = `${ours.toFixed(1)} s, GNU Backgammon ${theirs.toFixed(1)} s, ratio ${(ours / theirs).toFixed(2)}`;
  reportTarget(
    `review of a 7-point match of ${turns} turns: ${times}`,
    '0.25 or less',
    ours <= 0.25 * theirs,
  );
}
