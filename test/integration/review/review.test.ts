import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { askGnubg } from '../../../bench/strength/gnubg-analysis.js';
import {
  BLUNDER,
  decisionsOf,
  gnubgIdOf,
  mistakesOf,
  review,
  reviewTranscript,
  summarise,
  xgidOf,
} from '../../../src/engine/review/index.js';
import { readEvents } from '../../../src/engine/review/read/own-formats.js';
import { afterTurns, MatchFiles, playJournal } from '../../support/match-files.js';
import { runCli } from '../../support/processes.js';
import { SHORT_MATCH } from './support.js';

const reviewed = review(SHORT_MATCH);
const [first] = reviewed.games;

test('tells a lucky roll played well from a blunder', () => {
  const [point, blunder, sixes] = first.turns;
  expect(point).toMatchObject({ seat: 'white', loss: 0 });
  expect(point.luck).toBeGreaterThan(0.1);
  expect(sixes.luck).toBeGreaterThan(0.1);
  expect(blunder.loss).toBeGreaterThan(BLUNDER);
  expect(blunder.best.toSorted()).toEqual(
    [
      [13, 7],
      [8, 7],
    ].toSorted(),
  );
  expect(mistakesOf(reviewed).map(({ decision }) => decision)).toContain(blunder);
  expect(summarise(reviewed).players.black.checker.blunders).toBeGreaterThan(0);
});

test('a double at the second roll is a blunder, and its take is right', () => {
  const { cubes } = review(
    SHORT_MATCH.replace(/ {2}2\) 66.*/s, '  2)  Doubles => 2                    Takes\n').replace(
      '8/2 6/5',
      '13/7 8/7',
    ),
  ).games[0];
  expect(cubes).toMatchObject([
    { choice: 'double', best: 'no-double' },
    { choice: 'take', loss: 0 },
  ]);
  expect(cubes[0].loss).toBeGreaterThan(BLUNDER);
});

test('gives the same review again, and reports its progress to the end', () => {
  const shares = [];
  expect(review(SHORT_MATCH, ({ done, total }) => shares.push(done / total))).toEqual(reviewed);
  expect([shares.at(-1), shares]).toEqual([1, shares.toSorted()]);
});

test('long nardy has luck of both signs, and random play loses much', async () => {
  const script = async (simulation) => {
    await simulation.playUntil(afterTurns(24));
    await simulation.must('white', { type: 'resign-match' });
  };
  const { turns } = review((await MatchFiles.play({ variant: 'long-nardy', cube: false, script })).log)
    .games[0];
  expect(new Set(turns.map(({ luck }) => luck > 0)).size).toBe(2);
  expect(turns.every(({ loss }) => loss >= 0) && turns.some(({ loss }) => loss > BLUNDER)).toBe(true);
});

test('a single offline game has the same figures by its journal as by its events', async () => {
  const script = async (simulation) => {
    await simulation.playUntil(afterTurns(6));
    await simulation.must('white', { type: 'resign-match' });
  };
  const { journal, events } = await playJournal({ cube: false, script });
  const [told, played] = [review(journal), reviewTranscript(readEvents(events))];
  expect(played.pr.white).toBeGreaterThan(0);
  expect([told.pr, told.games[0].turns]).toEqual([played.pr, played.games[0].turns]);
});

describe('luck, errors and what was given up lead to the result', () => {
  test('when a game is resigned with every chance left', () => {
    const text =
      '1 point match\nGame 1\nAnn : 0   Bob : 0\n  1) 31: 8/5 6/5       21: 13/11 6/5\n  2) 66: ????         Wins 1 point';
    const resigned = review(text);
    const { players, account } = summarise(resigned);
    expect(resigned.games[0].lastRoll.gift).toBeGreaterThan(0.03);
    expect([players.white.conceded > 0.55, players.black.conceded]).toEqual([true, 0]);
    expect(account).toMatchObject({ start: 0.5, end: 0, remainder: expect.closeTo(0, 1) });
  });

  test('when the draw decides who starts, and the match is given up', async () => {
    const script = async (simulation) => {
      await simulation.playUntil(afterTurns(6));
      await simulation.must('white', { type: 'resign-match' });
    };
    const nardy = review(
      (await MatchFiles.play({ variant: 'long-nardy', length: 1, cube: false, script })).log,
    );
    const [{ draw, turns, concession }] = nardy.games;
    expect([draw.seat, draw.gift > 0, concession.seat]).toEqual([turns[0].seat, true, 'white']);
    expect(summarise(nardy).account).toMatchObject({ start: 0.5, end: 0, remainder: expect.closeTo(0, 1) });
    expect(nardy.pr).toEqual({ white: expect.any(Number), black: expect.any(Number) });
  });
});

test('a beaver is judged at twice the stake, and so is the double that allowed it', () => {
  const cubesOf = (answer, opening) =>
    review(
      `0 point match\nGame 1\nAnn : 0   Bob : 0\n  1) ${opening}\n  2) Doubles => 2        ${answer}`,
    ).games[0].cubes.slice(-2);
  const behind = '61: 8/2 6/5       31: 8/5 6/5';
  const [[taken, take], [beavered, beaver]] = [cubesOf('Takes', behind), cubesOf('Beavers => 4', behind)];
  expect([take.loss, beaver]).toMatchObject([0, { choice: 'beaver', best: 'beaver', loss: 0 }]);
  expect(beavered.loss - taken.loss).toBeCloseTo(-taken.take, 3);
  const [, rash] = cubesOf('Beavers => 4', '31: 8/5 6/5       51: 8/3 8/7');
  expect(rash).toMatchObject({ choice: 'beaver', best: 'take', loss: expect.closeTo(rash.take, 3) });
});

test('GNU Backgammon makes the same of each ID and its XGID @programs', ({ skip }) => {
  skip(!existsSync('/usr/games/gnubg'), 'needs GNU Backgammon');
  expect(xgidOf(reviewed, first, first.turns[0])).toMatch(
    /^XGID=-b----E-C---eE---c-e----B-:0:0:1:(31|13):0:0:0:3:10$/,
  );
  const idsAfter = (command) =>
    [...askGnubg([command, 'n', 'show board']).matchAll(/(?:Position|Match) ID *: (\S+)/g)]
      .slice(-2)
      .map(([, id]) => id)
      .join(':');
  for (const game of reviewed.games) {
    for (const turn of decisionsOf(game)
      .filter((decision) => 'roll' in decision)
      .slice(-2)) {
      const id = gnubgIdOf(reviewed, game, turn);
      expect(idsAfter(`set gnubgid ${id}`)).toBe(id);
      expect(idsAfter(`set xgid ${xgidOf(reviewed, game, turn)}`).split(':')[0]).toBe(id.split(':')[0]);
    }
  }
});

describe('fairgammon review', () => {
  const folder = mkdtempSync(join(tmpdir(), 'fairgammon-review-'));
  writeFileSync(join(folder, 'good.mat'), SHORT_MATCH);
  writeFileSync(join(folder, 'bad.mat'), SHORT_MATCH + SHORT_MATCH);
  writeFileSync(join(folder, 'stood.mat'), SHORT_MATCH.replace('13/11 6/5', '13/10 6/5'));

  test('prints a summary for people, or every turn as JSON', async () => {
    expect(await runCli(folder, ['review', 'good.mat'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /The dice gave Ann Lee.*unexplained.* PR +level.*Smith, Bob +[\d.]+ \(6\) +Distracted/s,
      ),
    });
    const { length, games, pr } = JSON.parse((await runCli(folder, ['review', 'good.mat', '--json'])).stdout);
    expect([length, games.map(({ winner, points }) => [winner, points])]).toEqual([
      3,
      [
        ['black', 2],
        [null, 0],
      ],
    ]);
    expect(pr).toEqual(reviewed.pr);
    expect(games[0].turns[0]).toMatchObject({
      seat: 'white',
      roll: [3, 1],
      luck: first.turns[0].luck,
      loss: 0,
    });
  });

  test('marks a play that broke the rules, and says so beside the JSON', async () => {
    const { status, stdout, stderr } = await runCli(folder, ['review', 'stood.mat', '--json']);
    expect([status, stderr]).toEqual([0, expect.stringContaining('played "21: 13/10 6/5". That is illegal')]);
    expect(JSON.parse(stdout).games[0].turns[3]).toMatchObject({
      illegal: '21: 13/10 6/5',
      loss: 0,
      counts: false,
    });
  });

  test.for([
    ['bad.mat', /line 19: a second match/],
    ['none.mat', /none\.mat/],
  ])('exits 2 on %s', async ([file, cause]) => {
    expect(await runCli(folder, ['review', file])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(cause),
    });
  });
});
