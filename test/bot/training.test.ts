import { expect, it } from 'vitest';
import { Learner, randomNetwork } from '../../scripts/train/learner.js';
import { seededRandom } from '../../scripts/train/random.js';
import { train } from '../../scripts/train/self-play.js';
import { Evaluator } from '../../src/bot/evaluator.js';
import { INPUTS } from '../../src/bot/features.js';
import { flip, VARIANTS } from '../../src/rules/index.js';
import { at } from './situations.js';

it.each(VARIANTS)('training for %s depends on the seed and nothing else', (variant) => {
  const weights = (seed) => [...train(variant, 3, seed)].at(-1).at(-1).weights;
  expect(weights('one')).toEqual(weights('one'));
  expect(weights('one')).not.toEqual(weights('two'));
});

it('the learner fits its examples', () => {
  const network = randomNetwork([INPUTS, 12, 8, 6], seededRandom('learner'));
  const position = at({ 6: 15 }, { 13: 10, 24: 5 });
  const examples = [
    { position, target: [0.05, 0.05, 0.1, 0.4, 0.3, 0.1] },
    { position: flip(position), target: [0.2, 0.3, 0.2, 0.1, 0.15, 0.05] },
  ];
  const learner = new Learner('backgammon', network);
  for (let step = 0; step < 1000; step++) {
    for (const example of examples) learner.study(example);
    learner.step(0.003);
  }
  for (const { position, target } of examples) {
    expect(new Evaluator('backgammon', network).afterPlay(position)).toEqual(
      target.map((chance) => expect.closeTo(chance)),
    );
  }
});
