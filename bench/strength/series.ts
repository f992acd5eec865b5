import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { seededRandom } from '../../scripts/train/random.js';
import type { Situation } from '../../src/engine/bot/index.js';
import type { Contestant } from './contestant.js';
import { luckIn } from './luck.js';
import { playGame } from './referee.js';

const ENGINE = fileURLToPath(new URL('../../src/engine/bot', import.meta.url));
const CACHE = fileURLToPath(new URL('../../.cache/series', import.meta.url));

/** Single games from one start, which is the same for both players. */
export interface Series {
  /** Seeds the dice, and names the results that are kept. */
  readonly name: string;
  readonly start: Situation;
  readonly games: number;
  /** How deep each roll's luck is measured. */
  readonly luckPlies: 1 | 2;
}

/** One game, for the first player. */
export interface Result {
  readonly points: number;
  readonly luck: number;
}

/** Any change to the engine starts a new file, so that results of two engines are never mixed. */
function fileOf({ name, luckPlies }: Series, folder: string): string {
  const hash = createHash('sha256').update(`${name} ${luckPlies}`);
  const sources = readdirSync(ENGINE, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.includes('.'),
  );
  for (const path of sources.sort()) hash.update(readFileSync(join(ENGINE, path)));
  return join(folder, `${hash.digest('hex').slice(0, 16)}.jsonl`);
}

/** The players start in turn. Each result is kept in `folder`, and a run that was stopped goes on from there. */
export async function playSeries(
  series: Series,
  [first, second]: readonly [Contestant, Contestant],
  folder = CACHE,
): Promise<Result[]> {
  const file = fileOf(series, folder);
  mkdirSync(folder, { recursive: true });
  const lines = readFileSync(file, { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1);
  const results = lines.slice(0, series.games).map((line): Result => JSON.parse(line));
  while (results.length < series.games) {
    const sign = results.length % 2 === 0 ? 1 : -1;
    const random = seededRandom(`${series.name} ${results.length}`);
    const game = await playGame(series.start, sign > 0 ? [first, second] : [second, first], random);
    const result = { points: sign * game.points, luck: sign * luckIn(game, series.luckPlies) };
    appendFileSync(file, `${JSON.stringify(result)}\n`);
    results.push(result);
  }
  return results;
}
