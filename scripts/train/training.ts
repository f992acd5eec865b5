import type { Learner } from './learner.js';
import type { Random } from './random.js';
import { SelfPlay } from './self-play.js';

const BATCH = 1024;
/** How often a position is studied, on average. Studying one costs far less than searching for its target. */
const REPLAYS = 6;
const PAIRS_IN_BATCH = 256;
const FIRST_RATE = 1.5e-3;
const LAST_RATE = 3e-5;
/** The first steps are too long, until the optimiser has seen how large the gradients are. */
const WARM_UP_STEPS = 200;
/** The weights that play are an average over about this many steps, which takes out the jitter of each. */
const AVERAGED_STEPS = 100;
/** A resumed run has no examples, and would learn its first few by heart. */
const POSITIONS_BEFORE_RESUMING = 30_000;

export interface Progress {
  readonly games: number;
  /** The root of the mean square by which the judge lately missed what it found one roll deeper. */
  readonly miss: number;
}

function studyBatch(learner: Learner, { positions, pairs }: SelfPlay, rate: number, random: Random): void {
  for (let count = 0; count < BATCH; count++) learner.run.study(positions.draw(random));
  for (let count = 0; count < PAIRS_IN_BATCH; count++) learner.run.studyPair(pairs.draw(random));
  learner.run.step(rate);
}

function moveTowards(average: Float32Array, weights: Float32Array, share: number): void {
  for (let at = 0; at < average.length; at++) {
    average[at] = (1 - share) * (average[at] ?? 0) + share * (weights[at] ?? 0);
  }
}

/** Plays and learns from game `from` to game `to`, reporting after each with the averaged weights in the learner. */
export function* train(learner: Learner, from: number, to: number, random: Random): Generator<Progress> {
  const selfPlay = new SelfPlay(learner, random);
  const unstudied = from > 0 ? POSITIONS_BEFORE_RESUMING : 0;
  const [latest, average] = [learner.weights.slice(), learner.weights.slice()];
  let steps = 0;
  let meanSquare = 0;
  let judged = 0;
  for (let game = from; game < to; game++) {
    // What happens later in the game teaches a novice fastest; then the search is the quieter teacher.
    // Begun at 0.95, long nardy never settles.
    const misses = selfPlay.playGame(0.7 + 0.1 * Math.exp(-game / 3000));
    for (const miss of misses) meanSquare += (miss ** 2 - meanSquare) / Math.min(++judged, 30_000);

    learner.weights.set(latest);
    while (steps * BATCH < (selfPlay.positions.seen - unstudied) * REPLAYS) {
      const rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - game / to);
      studyBatch(learner, selfPlay, rate * Math.min(++steps / WARM_UP_STEPS, 1) ** 2, random);
      moveTowards(average, learner.weights, 1 / Math.min(steps, AVERAGED_STEPS));
    }
    latest.set(learner.weights);
    learner.weights.set(average);
    yield { games: game + 1, miss: Math.sqrt(meanSquare) };
  }
}
