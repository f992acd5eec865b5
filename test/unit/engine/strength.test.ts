import { expect, it } from 'vitest';
import { computer, cubeless } from '../../../bench/strength/contestant.js';
import { winInterval } from '../../../bench/strength/interval.js';
import { playMatch } from '../../../bench/strength/referee.js';
import { seededRandom } from '../../../scripts/train/random.js';
import { VARIANTS } from '../../../src/game/rules/index.js';

it.each(VARIANTS)('in %s the intermediate level clearly beats the beginner @training', async (variant) => {
  const [games, random] = [100, seededRandom('levels')];
  let wins = 0;
  for (let game = 0; game < games; game++) {
    if ((await playMatch(variant, 1, [computer('intermediate'), computer('beginner')], random)).isWon) wins++;
  }
  expect(winInterval(wins, games)[0]).toBeGreaterThan(0.5);
});

it('the referee stops at an illegal play', async () => {
  const idle = cubeless(() => []);
  await expect(playMatch('backgammon', 1, [idle, idle], seededRandom('idle'))).rejects.toThrow(
    /dice-unplayed/,
  );
});

it.each([
  [50, 100, 0.4038, 0.5962],
  [0, 10, 0, 0.2775],
])("Wilson's interval for %i of %i is %f to %f", (wins, played, low, high) => {
  expect(winInterval(wins, played)).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});
