import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { computer, cubeless } from '../../../bench/strength/contestant.js';
import { withGnubg } from '../../../bench/strength/gnubg.js';
import { meanOf, winInterval } from '../../../bench/strength/interval.js';
import { luckOf } from '../../../bench/strength/luck.js';
import { MONEY_GAME } from '../../../bench/strength/money.js';
import { playMatch } from '../../../bench/strength/referee.js';
import { playSeries } from '../../../bench/strength/series.js';
import { seededRandom } from '../../../scripts/train/random.js';
import { ROLLS } from '../../../src/engine/bot/rolls.js';
import { VARIANTS } from '../../../src/game/rules/index.js';
import { at } from './situations.js';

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

it('the mean of 1, 2, 3 and 6 is 3, give or take 2.12', () => {
  expect(meanOf([1, 2, 3, 6])).toEqual({ mean: 3, margin: expect.closeTo(2.117, 3) });
});

it('the luck of all rolls adds up to nothing, and that of a last roll is what it won', () => {
  const cube = { value: 2, owner: 'opp' };
  const opening = { ...MONEY_GAME, cube };
  const lucks = ROLLS.map(
    ({ dice, chance }) => chance * luckOf({ situation: opening, roll: dice }, 1, false),
  );
  expect(lucks.reduce((sum, luck) => sum + luck)).toBeCloseTo(0, 9);
  // 27 rolls of 36 win 2 points and the rest lose them, which makes 1 point on average.
  const situation = { ...opening, position: at({ 6: 1 }, { 1: 1 }) };
  expect(luckOf({ situation, roll: [1, 6] }, 2, false)).toBeCloseTo(1, 5);
  expect(luckOf({ situation, roll: [2, 1] }, 2, false)).toBeCloseTo(-3, 5);
});

it('a series that was stopped goes on to the results of an unbroken one', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'series-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const start = { ...MONEY_GAME, position: at({ 5: 3, 9: 2 }, { 5: 3, 9: 2 }) };
  const player = computer('intermediate');
  const play = (games, name, contestant = player) =>
    playSeries({ name: 'test', start, games, luckPlies: 1 }, [contestant, contestant], join(folder, name));
  await play(3, 'stopped');
  const unbroken = await play(6, 'unbroken');
  expect(await play(6, 'stopped')).toEqual(unbroken);
  // This player would be stopped at once for an illegal play.
  expect(
    await play(
      6,
      'stopped',
      cubeless(() => []),
    ),
  ).toEqual(unbroken);
});

it('GNU Backgammon handles the cube as for money, with no Jacoby rule @programs', async ({ skip }) => {
  if (!existsSync('/usr/games/gnubg')) skip('GNU Backgammon is not installed.');
  const money = (own, opp) => ({ ...MONEY_GAME, position: at(own, opp) });
  await withGnubg(2, async (gnubg) => {
    // The doubler is off with 26 rolls of 36, with 29, and with all.
    expect(await gnubg.takes(money({ 1: 1 }, { 2: 2 }))).toBe(true);
    expect(await gnubg.takes(money({ 1: 1 }, { 4: 1, 1: 1 }))).toBe(false);
    expect(await gnubg.takes(money({ 1: 1 }, { 1: 2 }))).toBe(false);
    expect(await gnubg.doubles(money({ 2: 2 }, { 1: 1 }))).toBe(true);
    // Under the Jacoby rule this likely gammon would count only after a double.
    expect(await gnubg.doubles(money({ 1: 4, 2: 4 }, { 6: 9, 13: 6 }))).toBe(false);
  });
});
