import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { makeNotation } from '../../../src/formats/notation.js';
import {
  applySteps,
  BAR,
  beginTurn,
  flip,
  hasBorneOffAll,
  legalPlays,
  makeSide,
  nextSteps,
  OFF,
  positionKey,
  startPosition,
  VARIANTS,
} from '../../../src/game/rules/index.js';

const GNUBG = '/usr/games/gnubg';
const stepsOf = (text) => text.split(' ').map((step) => step.split('/').map(Number));

// biome-ignore format: a table
test.each([
  ['backgammon', { 22: 2 }, { 6: 2 }, '22/16 22/16 16/10 16/10', '22/10(2)'],
  ['backgammon', { 13: 1, 8: 1 }, { 18: 1 }, '8/7 13/7', '13/7* 8/7'],
  ['backgammon', { 13: 2 }, { 18: 1 }, '13/10 10/7 13/10 10/7', '13/7*(2)'],
  ['backgammon', { 13: 1 }, { 18: 1, 20: 1 }, '13/7 7/5', '13/7*/5*'],
  ['backgammon', { 25: 1, 6: 1 }, { 6: 2 }, '25/22 22/17', 'bar/17'],
  ['backgammon', { 4: 2, 2: 1 }, { 6: 2 }, '4/2 2/0 2/0 4/2', '4/off(2)'],
  ['long-nardy', { 24: 15 }, { 24: 15 }, '24/20 20/16 24/20 20/16', '24/16(2)'],
  ['long-nardy', { 24: 14, 9: 1 }, { 24: 15 }, '9/7 24/19', '24/19 9/7'],
])('%s, %j against %j: %s is written %s', (variant, own, opp, steps, written) => {
  expect(makeNotation(variant, { own: makeSide(own), opp: makeSide(opp) }, stepsOf(steps))).toBe(written);
});

const die = fc.integer({ min: 1, max: 6 });
const games = fc.array(fc.tuple(fc.tuple(die, die), fc.nat()), { minLength: 120, maxLength: 120 });

/** The turns of a game in which each step is picked at random, in any legal order. */
function turnsOf(variant, game) {
  const turns = [];
  let position = startPosition(variant);
  for (const [roll, pick] of game) {
    let turn = beginTurn(variant, position, roll);
    for (let options = nextSteps(turn); options.length > 0; options = nextSteps(turn))
      turn = options[(pick >> turn.steps.length) % options.length].after;
    if (turn.steps.length > 0) turns.push({ position, roll, steps: turn.steps });
    if (hasBorneOffAll(turn.position.own)) break;
    position = flip(turn.position);
  }
  return turns;
}

/** Moves the checkers as a reader would, who hits only where there is a star. */
function read(position, written) {
  const [own, opp] = [[...position.own], [...position.opp]];
  for (const move of written.split(' ')) {
    const [, way, count = 1] = /^((?:bar|\d+)(?:\/(?:\d+\*?|off))+)(?:\(([234])\))?$/.exec(move);
    const names = way.split('/');
    const places = names.map((name) => ({ bar: BAR, off: OFF })[name] ?? Number.parseInt(name, 10));
    own[places[0]] -= Number(count);
    own[places.at(-1)] += Number(count);
    for (const place of places.filter((_, index) => names[index].endsWith('*'))) {
      opp[BAR - place]--;
      opp[BAR]++;
    }
  }
  return { own, opp };
}

test.each(VARIANTS)('in %s, a play reads back to the position that the rules give', (variant) => {
  const readsBack = fc.property(games, (game) => {
    for (const { position, steps } of turnsOf(variant, game)) {
      const written = makeNotation(variant, position, steps);
      expect(read(position, written), written).toEqual(applySteps(variant, position, steps));
    }
  });
  fc.assert(readsBack, { numRuns: 15 });
});

test.each(VARIANTS)('in %s, plays that end alike are written alike', (variant) => {
  const isCanonical = fc.property(games, (game) => {
    for (const { position, roll, steps } of turnsOf(variant, game)) {
      const end = positionKey(applySteps(variant, position, steps));
      const listed = legalPlays(variant, position, roll).find(({ result }) => positionKey(result) === end);
      expect(makeNotation(variant, position, steps)).toBe(makeNotation(variant, position, listed.steps));
    }
  });
  fc.assert(isCanonical, { numRuns: 5 });
});

test('GNU Backgammon writes every legal play of a sample of turns the same way @programs', ({ skip }) => {
  skip(!existsSync(GNUBG), 'needs GNU Backgammon');
  const home = mkdtempSync(join(tmpdir(), 'fairgammon-notation-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const turns = fc.sample(games, 3).flatMap((game) => turnsOf('backgammon', game));
  const questions = turns.flatMap(({ position: { own, opp }, roll }) => {
    const points = own.slice(1, BAR).map((count, index) => count - opp[BAR - 1 - index]);
    const board = [own[BAR], ...points, opp[BAR]];
    return [`set board simple ${board.join(' ')}`, `set dice ${roll.join(' ')}`, 'hint 5000'];
  });
  const setup = ['set display off', 'set player 0 human', 'set evaluation chequerplay evaluation plies 0'];
  const { stdout } = spawnSync(GNUBG, ['-t', '-q', '-r'], {
    input: [...setup, 'new game', 'set turn 1', ...questions, ''].join('\n'),
    env: { HOME: home, LC_ALL: 'C.UTF-8' },
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  const theirs = [];
  for (const [, rank, play] of stdout.matchAll(/^ *(\d+)\. Cube\w+ 0-ply +(.+?) +Eq\./gm)) {
    if (rank === '1') theirs.push([]);
    theirs.at(-1).push(play);
  }
  const ours = turns.map(({ position, roll }) =>
    legalPlays('backgammon', position, roll).map(({ steps }) => makeNotation('backgammon', position, steps)),
  );
  expect(ours.flat().length).toBeGreaterThan(2000);
  expect(ours.map((plays) => plays.sort())).toEqual(theirs.map((plays) => plays.sort()));
});
