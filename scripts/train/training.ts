import type { Learner } from './learner.js';
import type { Random } from './random.js';
import { SelfPlay } from './self-play.js';

const BATCH = 256;
/** How often a position is studied, on average. Studying one costs far less than searching for its target. */
const REPLAYS = 10;
const PAIRS_IN_BATCH = 96;
const FIRST_RATE = 1e-3;
const LAST_RATE = 1e-5;
/** Adam's first steps are too long, until it has seen how large the gradients are. */
const WARM_UP_STEPS = 300;
/** A resumed run has no examples, and would learn its first few by heart. */
const POSITIONS_BEFORE_RESUMING = 60_000;

export interface Progress {
  readonly games: number;
  /** The root of the mean square by which the last batches missed their targets' worth. */
  readonly miss: number;
}

/** Plays and learns from game `from` to game `to`, reporting after each. */
export function* train(learner: Learner, from: number, to: number, random: Random): Generator<Progress> {
  const selfPlay = new SelfPlay(learner, random);
  const { positions, pairs } = selfPlay;
  const unstudied = from > 0 ? POSITIONS_BEFORE_RESUMING : 0;
  let steps = 0;
  let meanSquare = 0;
  for (let game = from; game < to; game++) {
    // What happens later in the game teaches a novice fastest; then the search is the quieter teacher.
    // Begun at 0.95, long nardy never settles.
    selfPlay.playGame(0.6 + 0.2 * Math.exp(-game / 3000));
    while (steps * BATCH < (positions.seen - unstudied) * REPLAYS) {
      let squares = 0;
      for (let count = 0; count < BATCH; count++) squares += learner.run.study(positions.draw(random)) ** 2;
      for (let count = 0; count < PAIRS_IN_BATCH; count++) learner.run.studyPair(pairs.draw(random));
      meanSquare += (squares / BATCH - meanSquare) / Math.min(++steps, 200);
      const rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - game / to) ** 1.5;
      learner.run.step(rate * Math.min(steps / WARM_UP_STEPS, 1));
    }
    yield { games: game + 1, miss: Math.sqrt(meanSquare) };
  }
}
