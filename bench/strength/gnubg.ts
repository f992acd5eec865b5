import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';
import getPort from 'get-port';
import type { Plies } from '../../src/engine/bot/evaluator.js';
import { afterTake, fromOtherSide, type Situation } from '../../src/engine/bot/situation.js';
import { BAR, checkersOn, OFF, type Step, type Throw } from '../../src/game/rules/index.js';
import type { Contestant } from './contestant.js';

/** Debian installs it in /usr/games, which is not on every PATH. */
export const GNUBG_ENV = { ...process.env, PATH: `${process.env.PATH}${delimiter}/usr/games`, LC_ALL: 'C' };
export const GNUBG_ARGUMENTS = ['--tty', '--quiet', '--no-rc'];

const HOST = '127.0.0.1';
const DECISIONS = ['chequerplay', 'cubedecision'];

/** At 2 plies this is its "world class" level, which searches the 8 best plays within 0.16. */
function settingsFor(plies: Plies): string[] {
  const search = [`plies ${plies}`, 'noise 0', 'cubeful on', 'prune on'];
  return [
    'set threads 1',
    'set jacoby off',
    'set beavers 0',
    'set evaluation sameasanalysis off',
    'set evaluation movefilter 2 0 0 8 0.16',
    ...DECISIONS.flatMap((decision) =>
      search.map((setting) => `set evaluation ${decision} evaluation ${setting}`),
    ),
  ];
}

/** A FIBS board line, which shows the game as `own` sees it. */
function boardLine({ position, cube, away, crawford }: Situation, roll: Throw, doubled: boolean): string {
  const { own, opp } = position;
  const length = Math.max(away.own, away.opp);
  const score = Number.isFinite(length) ? [length, length - away.own, length - away.opp] : [0, 0, 0];
  const points = own.map(
    (checkers, point) => (point === OFF ? 0 : checkers) - (point === BAR ? 0 : checkersOn(opp, BAR - point)),
  );
  const mayDouble = [cube?.owner !== 'opp', cube?.owner !== 'own'].map(Number);
  const postCrawford = Math.min(away.own, away.opp) === 1 && !crawford;
  const [turn, colour, direction, unused] = [1, 1, -1, 0];
  return [
    ['board', 'own', 'opp', score, points, turn, roll, roll],
    [cube?.value ?? 1, mayDouble, Number(doubled), colour, direction, OFF, BAR],
    [own[OFF], opp[OFF], own[BAR], opp[BAR], unused, unused, unused, Number(postCrawford)],
  ]
    .flat(2)
    .join(':');
}

/** Reads a play such as `bar/22* 6/off`. */
function parseSteps(answer: string): Step[] {
  const text = answer.replaceAll('bar', String(BAR)).replaceAll('off', String(OFF));
  return [...text.matchAll(/(\d+)\/(\d+)/g)].map(([, from, to]) => [Number(from), Number(to)]);
}

/** Stops the benchmark unless GNU Backgammon itself reports that depth and no noise, for plays and for the cube. */
function checkSettings(report: string, plies: Plies): void {
  for (const line of [`${plies}-ply evaluation.`, 'Noiseless evaluations.']) {
    if (report.split(line).length - 1 !== DECISIONS.length) {
      throw new Error(`GNU Backgammon did not confirm "${line}":\n${report}`);
    }
  }
}

async function connectTo(port: number): Promise<Socket> {
  const socket = connect({ host: HOST, port, noDelay: true });
  await once(socket, 'connect');
  return socket;
}

function contestantOn(socket: Socket, plies: Plies): Contestant {
  const answers = createInterface({ input: socket })[Symbol.asyncIterator]();
  const ask = async (line: string): Promise<string> => {
    socket.write(`${line}\n`);
    const { done, value } = await answers.next();
    if (done || value.includes('Error')) throw new Error(`GNU Backgammon gave "${value}" for ${line}`);
    return value;
  };
  // Its socket answers "take" to a hopeless double if the doubler would lose nothing by waiting.
  // So for money it is asked for the doubler's equity after a take, which it gives for a cube of 1.
  const takesForMoney = async (situation: Situation): Promise<boolean> => {
    const taken = fromOtherSide({ ...situation, ...afterTake(situation, 'own') });
    const answer = await ask(
      `evaluation fibsboard ${boardLine(taken, [0, 0], false)} plies ${plies} cubeful prune`,
    );
    return 2 * Number(answer.split(' ')[5]) < 1;
  };
  return {
    play: async (situation, roll) => parseSteps(await ask(boardLine(situation, roll, false))),
    doubles: async (situation) => (await ask(boardLine(situation, [0, 0], false))).includes('double'),
    takes: async (situation) =>
      Number.isFinite(situation.away.own)
        ? !(await ask(boardLine(situation, [0, 0], true))).includes('drop')
        : takesForMoney(situation),
  };
}

/** Runs GNU Backgammon for as long as `use` takes. */
export async function withGnubg<T>(plies: Plies, use: (gnubg: Contestant) => Promise<T>): Promise<T> {
  const gnubg = spawn('gnubg', GNUBG_ARGUMENTS, { env: GNUBG_ENV, stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    await once(gnubg, 'spawn').catch((cause) => {
      throw new Error('This contest needs GNU Backgammon: install the gnubg package.', { cause });
    });
    const port = await getPort({ host: HOST });
    gnubg.stdin.write([...settingsFor(plies), 'show evaluation', `external ${HOST}:${port}`, ''].join('\n'));
    let output = '';
    for await (const chunk of gnubg.stdout.iterator({ destroyOnReturn: false })) {
      output += chunk;
      if (output.includes('Waiting for a connection')) break;
    }
    checkSettings(output.slice(output.indexOf('will use:')), plies);
    const socket = await connectTo(port);
    return await use(contestantOn(socket, plies)).finally(() => socket.destroy());
  } finally {
    gnubg.kill('SIGKILL');
  }
}
