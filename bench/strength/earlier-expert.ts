import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { choosePlay, Situation } from '../../src/engine/bot/index.js';
import { startPosition } from '../../src/game/rules/index.js';
import { type Contestant, computer, cubeless } from './contestant.js';
import type { Options } from './contests.js';
import { meanOf, winInterval } from './interval.js';
import { playSeries } from './series.js';
import { percent, reportTarget } from './target.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Where the computer player is, and where it used to be. */
const ENTRIES = ['src/engine/bot/index.ts', 'src/bot/index.ts'];
const GAMES = 2000;
const TARGET = 0.53;

/** Only winning counts. */
const ONE_POINT: Situation = {
  variant: 'long-nardy',
  position: startPosition('long-nardy'),
  cube: null,
  away: { own: 1, opp: 1 },
  crawford: false,
};

function git(...words: string[]): Buffer {
  return execFileSync('git', words, { cwd: ROOT, maxBuffer: 2 ** 28 });
}

/** Runs that commit's own search, kernel and weights. */
async function expertOf(hash: string): Promise<Contestant> {
  const folder = join(ROOT, '.cache/commits', hash);
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-x'], { cwd: folder, input: git('archive', hash, 'src', 'package.json') });
  const entry = ENTRIES.map((path) => join(folder, path)).find(existsSync);
  if (!entry) throw new Error(`Commit ${hash} has no computer player.`);
  const earlier: { choosePlay: typeof choosePlay } = await import(pathToFileURL(entry).href);
  return cubeless((situation, roll) => earlier.choosePlay(situation, roll, 'expert'));
}

/** Long nardy has no other strong program to play, so the expert is measured against an earlier self. */
export async function measureAgainstCommit(commit: string, { seed, limit = GAMES }: Options): Promise<void> {
  const hash = git('rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`).toString().trim();
  const games = Math.min(limit, GAMES);
  const results = await playSeries({ name: `${seed} ${hash}`, start: ONE_POINT, games, luckPlies: 1 }, [
    computer('expert'),
    await expertOf(hash),
  ]);
  const wins = results.filter(({ points }) => points > 0).length;
  const interval = winInterval(wins, games).map(percent).join(' to ');
  const won = `won ${wins} of ${games}, ${percent(wins / games)} (95% interval ${interval})`;
  reportTarget(
    `long-nardy: against the expert of ${commit}, ${won}`,
    percent(TARGET),
    wins / games >= TARGET,
  );
  const { mean, margin } = meanOf(results.map(({ points, luck }) => (Math.sign(points) - luck + 1) / 2));
  console.log(
    `less luck: ${percent(mean)} (95% interval ${percent(mean - margin)} to ${percent(mean + margin)})`,
  );
}
