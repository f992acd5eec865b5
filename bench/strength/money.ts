import type { Situation } from '../../src/engine/bot/index.js';
import { startPosition } from '../../src/game/rules/index.js';
import { computer } from './contestant.js';
import type { Options } from './contests.js';
import { withGnubg } from './gnubg.js';
import { meanOf } from './interval.js';
import { playSeries } from './series.js';
import { reportTarget } from './target.js';

/** Fixed beforehand, from the spread of the results. Stopping once a result looks good would bias it. */
const GAMES = 2400;
const WIDEST_INTERVAL = 0.03;

/** With no Jacoby rule and no beavers. */
export const MONEY_GAME: Situation = {
  variant: 'backgammon',
  position: startPosition('backgammon'),
  cube: { value: 1, owner: null },
  away: { own: Number.POSITIVE_INFINITY, opp: Number.POSITIVE_INFINITY },
  crawford: false,
};

function inWords({ mean, margin }: ReturnType<typeof meanOf>): string {
  const [low, high] = [mean - margin, mean + margin].map((end) => end.toFixed(4));
  return `${mean.toFixed(4)} points a game (95% interval ${low} to ${high})`;
}

/** The expert against GNU Backgammon at 2 plies, with the cube. */
export async function measureMoneyGames({ seed, limit = GAMES }: Options): Promise<void> {
  const games = Math.min(limit, GAMES);
  const results = await withGnubg(2, (gnubg) =>
    playSeries({ name: `${seed} money`, start: MONEY_GAME, games, luckPlies: 2 }, [
      computer('expert'),
      gnubg,
    ]),
  );
  const adjusted = meanOf(results.map(({ points, luck }) => points - luck));
  console.log(`${games} money games, as played: ${inWords(meanOf(results.map(({ points }) => points)))}`);
  reportTarget(`less luck: ${inWords(adjusted)}`, 'reaches 0', adjusted.mean + adjusted.margin >= 0);
  const width = 2 * adjusted.margin;
  reportTarget(
    `width of the interval: ${width.toFixed(4)}`,
    `${WIDEST_INTERVAL} or less`,
    width <= WIDEST_INTERVAL,
  );
}
