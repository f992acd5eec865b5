import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { makeMat } from '../../../src/formats/mat.js';
import { storyOf } from '../../../src/formats/story.js';
import { opponentOf } from '../../../src/game/rules/index.js';
import { afterTurns, resignGame, tiesInFirstGame } from '../../support/match-files.js';
import { randomStrategy, Simulation } from '../../support/simulation.js';

const GNUBG = '/usr/games/gnubg';
const folder = mkdtempSync(join(tmpdir(), 'fairgammon-mat-'));
afterAll(() => rmSync(folder, { recursive: true }));

const noCube = randomStrategy(1, { doubles: 0 });

/** Errors show only in the output, never in the exit status. */
function importIntoGnubg(mat) {
  writeFileSync(join(folder, 'match.mat'), mat);
  const input = 'set display off\nimport mat "match.mat"\nshow score\nexport match mat again.mat\n';
  const env = { HOME: folder, LC_ALL: 'C.UTF-8' };
  const { stdout, stderr } = spawnSync(GNUBG, ['-t', '-q', '-r'], {
    input,
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  return { output: stdout + stderr, again: readFileSync(join(folder, 'again.mat'), 'latin1') };
}

const callsIn = (mat) => mat.match(/(?<= {2})(?:Doubles => \d+|Beavers|Takes|Drops|Wins \d+)(?!.* : )/g);

async function dropBy(simulation, seat) {
  await simulation.playUntil((state) => afterTurns(2)(state) && state.table.turn !== seat, noCube);
  await simulation.must(opponentOf(seat), { type: 'double' });
  await simulation.must(seat, { type: 'drop' });
}

async function resignAfter(simulation, turns, seat, value) {
  await resignGame(await simulation.playUntil(afterTurns(turns), noCube), seat, value);
}

const MATCHES = [
  ...[1, 2, 3].map((seed) => [`a whole match, seed ${seed}`, { seed, length: 7 }, (sim) => sim.playOut()]),
  ['bear-offs without the cube', { cube: false, length: 9 }, (sim) => sim.playOut()],
  ...['white', 'black'].flatMap((seat) => [
    [`a drop by ${seat}`, {}, (sim) => dropBy(sim, seat)],
    ...[0, 3, 4].map((turns) => [
      `a gammon resigned by ${seat} after ${turns} turns`,
      { length: 2 },
      (sim) => resignAfter(sim, turns, seat, 2),
    ]),
  ]),
  [
    'a Crawford game and the games after it',
    {},
    async (sim) => {
      await resignAfter(sim, 3, 'white', 2);
      await resignAfter(sim, 3, 'black', 1);
      await dropBy(sim, 'black');
      await sim.playOut();
    },
  ],
  ['an annulled game', { length: 1, sequences: tiesInFirstGame }, (sim) => sim.playOut()],
  [
    'a game cut off with a double unanswered',
    {},
    async (sim) => {
      await dropBy(sim, 'white');
      await sim.playUntil(afterTurns(5), noCube);
      await sim.must(sim.state.table.turn, { type: 'double' });
    },
  ],
  [
    'a game cut off with a roll unplayed',
    {},
    async (sim) => {
      await dropBy(sim, 'black');
      await sim.playUntil((state) => afterTurns(5)(state) && state.table.phase === 'move', noCube);
    },
  ],
  ...[
    'a: b : 3',
    'я'.repeat(32),
    '😀'.repeat(16),
    '%s "x" \\',
    ':',
    '; 1) Game 2',
    'Wins 5 points',
    'Ann',
    '7 point match',
  ].map((name) => [
    `the name ${name}`,
    { names: name },
    async (sim) => {
      await dropBy(sim, 'black');
      await resignAfter(sim, 3, 'white', 3);
    },
  ]),
];

describe('GNU Backgammon imports with no warning and the same score @programs', () => {
  it.for(MATCHES)('%s', async ([_name, { names, ...terms }, script], { skip }) => {
    if (!existsSync(GNUBG)) skip(`${GNUBG} is not installed`);
    const simulation = new Simulation(terms);
    await script(simulation);
    if (simulation.state.stage !== 'ended') await simulation.must('white', { type: 'resign-match' });
    const { white, black } = simulation.state.score.points;
    const seatings = names ? [{ white: { name: names } }, { black: { name: names } }] : [{}];

    for (const seating of seatings) {
      const events = simulation.events.map((event) => (event.seq <= 2 ? { ...event, ...seating } : event));
      const mat = makeMat(events, 'A "club"');
      const { output, again } = importIntoGnubg(mat);
      // Each game's heading resets the score, so only what it writes back shows how it read the earlier games.
      expect(callsIn(again)).toEqual(callsIn(mat));
      expect(output).not.toMatch(/warning|invalid|illegal|unrecogni[sz]ed|error|assert|critical/i);
      const score = output.split('\n').findLast((line) => line.startsWith('The score'));
      expect(score, output).toMatch(
        new RegExp(` ${white}, .* ${black} \\(match to ${simulation.state.terms.length} `),
      );
    }
  });

  it('and the matches above hold bear-offs from both columns', async () => {
    const { games } = storyOf((await new Simulation({ cube: false, length: 9 }).playOut()).events);
    expect(new Set(games.map(({ end }) => `${end.winner} ${end.by}`))).toEqual(
      new Set(['white bearoff', 'black bearoff']),
    );
  });
});

it('states that there is no cube, and GNU Backgammon keeps a name with a comma @programs', async ({
  skip,
}) => {
  skip(!existsSync(GNUBG), 'needs GNU Backgammon');
  const { events } = await new Simulation({ cube: false, length: 5 }).playUntil(afterTurns(4), noCube);
  const black = { name: 'Bob,1985', bot: false };
  const mat = makeMat(
    events.map((event) => (event.black ? { ...event, black } : event)),
    'Site',
  );
  expect(mat).toContain('; [CubeLimit "1"]\n; This match was played without the doubling cube.');
  expect(importIntoGnubg(mat).output).toContain('Bob 1985 0');
});

it('says who won a match that the leader gave up', async () => {
  const simulation = new Simulation({ length: 5 });
  await resignAfter(simulation, 3, 'black', 2);
  await simulation.playUntil(afterTurns(2), noCube);
  await simulation.must('white', { type: 'resign-match' });
  expect(makeMat(simulation.events, 'Site')).toContain(
    `; This match was not played out (resignation). Whatever the score, ${simulation.state.black.name} won.`,
  );
});

it('refuses long nardy, which the format cannot hold', () => {
  expect(() => makeMat(new Simulation({ variant: 'long-nardy' }).events, 'club')).toThrow(
    'cannot hold long-nardy',
  );
});
