import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { analyse } from '../../../src/engine/analysis/analyse.js';
import { readPosition } from '../../../src/engine/analysis/read-position.js';
import { contenders, rollOut } from '../../../src/engine/analysis/rollout.js';
import { playBatch } from '../../../src/engine/analysis/trial.js';

const RACE = 'XGID=-AAAAAB-------------bdb---:1:1:1:00:3:5:0:11:10';
const thread = async (batch) => playBatch(batch);

function rolledOut(id, options) {
  const position = readPosition(id);
  return rollOut(position, contenders(analyse(position)), {
    trials: 36,
    seed: 1,
    threads: [thread],
    ...options,
  });
}

test('taking the luck away leaves no error in a last roll', async () => {
  const { cube } = await rolledOut('XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10');
  expect(cube).toMatchObject({ noDouble: 0.5, take: 1, margins: { noDouble: 0, take: 0 } });
});

test('the result follows from the seed, in whatever order the threads finish', async () => {
  const slow = (batch) => nextTurn().then(() => playBatch(batch));
  const alone = await rolledOut(RACE);
  expect(await rolledOut(RACE, { threads: [slow, thread, thread] })).toEqual(alone);
  expect((await rolledOut(RACE, { seed: 2 })).cube.noDouble).not.toBe(alone.cube.noDouble);
});

test('the stated error is the spread that other dice really give', async () => {
  const cubes = [];
  for (let seed = 0; seed < 20; seed++) cubes.push((await rolledOut(RACE, { seed })).cube);
  const mean = (of) => cubes.reduce((sum, cube) => sum + of(cube), 0) / cubes.length;
  const centre = mean(({ take }) => take);
  const spread = Math.sqrt(mean(({ take }) => (take - centre) ** 2));
  const stated = Math.sqrt(mean(({ margins }) => margins.take ** 2)) / 1.96;
  expect(spread / stated).toBeGreaterThan(0.6);
  expect(spread / stated).toBeLessThan(1.5);
});

test('a rollout that is stopped keeps its trials, unless they are too few', async () => {
  const stopping = new AbortController();
  const onProgress = ({ rollout }) => rollout.trials >= 48 && stopping.abort();
  const stopped = await rolledOut(RACE, { trials: 1296, signal: stopping.signal, onProgress });
  expect(stopped).toEqual(await rolledOut(RACE, { trials: 48 }));
  expect(await rolledOut(RACE, { signal: stopping.signal })).toBeUndefined();
});

test('rolls out long nardy', async () => {
  const { plays } = await rolledOut('LNID=--BAB---A----bbb----------:0:0:1:21:0:0:0:0:0');
  expect(plays.length).toBeGreaterThan(1);
  for (const { equity, margin, chances } of plays) {
    expect(margin).toBeLessThan(0.05);
    expect(equity).toBeCloseTo(chances.win - chances.lose, 3);
  }
});
