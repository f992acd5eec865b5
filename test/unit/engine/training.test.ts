import { expect, it } from 'vitest';
import { assemble } from '../../../scripts/train/assemble.js';
import { startLearner } from '../../../scripts/train/learner.js';
import { seededRandom } from '../../../scripts/train/random.js';
import { train } from '../../../scripts/train/training.js';
import { JUDGED_BYTES } from '../../../src/engine/bot/kernel.js';
import { flip, VARIANTS } from '../../../src/game/rules/index.js';
import { at } from './situations.js';

const module = new WebAssembly.Module(await assemble('learner', 'vector', { isQuick: true }));

it.each(VARIANTS)('training for %s depends on the seed and nothing else @training', (variant) => {
  const weights = (seed) => {
    const random = seededRandom(seed);
    const learner = startLearner(module, variant, random);
    Array.from(train(learner, 0, 1, random));
    return Buffer.from(learner.weights.slice().buffer);
  };
  const first = weights('one');
  expect(weights('one').equals(first)).toBe(true);
  expect(weights('two').equals(first)).toBe(false);
});

it('the learner fits its examples @training', () => {
  const learner = startLearner(module, 'backgammon', seededRandom('learner'));
  const position = at({ 6: 15 }, { 13: 10, 24: 5 });
  const examples = [
    { position, target: [0.05, 0.05, 0.1, 0.4, 0.3, 0.1] },
    { position: flip(position), target: [0.2, 0.3, 0.2, 0.1, 0.15, 0.05] },
  ].map(({ position, target }) => ({
    target,
    address: learner.write(position, learner.run.allocate(JUDGED_BYTES)),
  }));
  for (const { address, target } of examples) learner.setJudgement(address, target, 0);
  for (let step = 0; step < 80; step++) {
    for (const { address } of examples) learner.run.study(address);
    learner.run.step(0.003 * (1 - step / 80));
  }
  learner.run.restart();
  for (const { address, target } of examples) {
    learner.run.judge(address);
    expect(learner.outcomesAt(address)).toEqual(target.map((chance) => expect.closeTo(chance)));
  }
});
