import { best, Evaluator, isOver, type JudgedPlay } from '../../src/bot/evaluator.js';
import { INPUTS } from '../../src/bot/features.js';
import type { Network } from '../../src/bot/network.js';
import { blend, RESULTS, reverse } from '../../src/bot/outcomes.js';
import { flip, startPosition, type Variant } from '../../src/rules/index.js';
import { type Example, Learner, randomNetwork } from './learner.js';
import { type Random, rollDice, seededRandom } from './random.js';

const SIZES = [INPUTS, 96, 32, RESULTS.length];
const REMEMBERED_EXAMPLES = 30_000;
const BATCH = 128;
/** How often an example is studied, on average. Studying one costs far less than playing for one. */
const REPLAYS = 2;
const FIRST_RATE = 1.5e-3;
const LAST_RATE = 2e-5;
/** Now and then a play is made at random, so that the network also knows the positions that people leave. */
const EXPLORATION = 0.02;
/** An untrained network can hit back and forth for very long. */
const LONGEST_GAME = 500;

/** Plays one game and gives each position its TD(λ) target. */
function playGame(evaluator: Evaluator, lambda: number, random: Random): Example[] {
  const turns: { readonly favourite: JudgedPlay; readonly made: JudgedPlay }[] = [];
  let position = startPosition(evaluator.variant);
  evaluator.restart();
  while (!isOver(position) && turns.length < LONGEST_GAME) {
    const plays = evaluator.judgePlays(position, rollDice(random), RESULTS);
    const favourite = best(plays);
    const made = (random() < EXPLORATION && plays[Math.floor(random() * plays.length)]) || favourite;
    turns.push({ favourite, made });
    position = flip(made.result);
  }

  const examples: Example[] = [];
  let target: Example['target'] | undefined;
  for (const { favourite, made } of turns.reverse()) {
    if (target) examples.push({ position: made.result, target });
    // What follows a random play says nothing of the position before it.
    target = reverse(
      target && made === favourite ? blend(made.outcomes, target, lambda) : favourite.outcomes,
    );
  }
  return examples;
}

/** Learns a variant from nothing. Yields the network after each game. */
export function* train(variant: Variant, games: number, seed: string): Generator<Network> {
  const random = seededRandom(seed);
  const network = randomNetwork(SIZES, random);
  const evaluator = new Evaluator(variant, network);
  const learner = new Learner(variant, network);
  const memory: Example[] = [];
  let seen = 0;
  let studied = 0;

  for (let game = 0; game < games; game++) {
    const remaining = 1 - game / games;
    // Real results teach a novice fastest; later the network's own estimates are the quieter teacher.
    const lambda = 0.3 + 0.7 * remaining ** 8;
    for (const example of playGame(evaluator, lambda, random)) memory[seen++ % REMEMBERED_EXAMPLES] = example;
    while (studied < seen * REPLAYS) {
      const example = memory[Math.floor(random() * memory.length)];
      if (example) learner.study(example);
      if (++studied % BATCH === 0) learner.step(LAST_RATE + (FIRST_RATE - LAST_RATE) * remaining ** 2);
    }
    yield network;
  }
}
