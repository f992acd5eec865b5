/// <reference path="../../game/stats/jstat.d.ts" />
import jStat from 'jstat';
import { type BySeat, bySeat, type Seat } from '../../game/rules/index.js';
import { addTallies, performanceOf, prOf, type Tally } from './performance.js';
import { BLUNDER, type CubeReview, decisionsOf, ERROR, type Review, type TurnReview } from './report.js';

export interface Errors {
  /** Those that count towards PR. */
  readonly decisions: number;
  /** Thousandths of normalised equity lost a decision. */
  readonly rate: number;
  /** Half of `rate`, and null with no decision. */
  readonly pr: number | null;
  readonly blunders: number;
  readonly cost: number;
}

export interface PlayerSummary {
  /** What this player's own rolls gave them. */
  readonly gift: number;
  readonly checker: Errors;
  readonly cube: Errors;
  readonly overall: Errors;
}

export interface Summary {
  /** The player whom the dice favoured, and what the rolls of both gave that player. */
  readonly favoured: Seat;
  readonly gift: number;
  /** Were the same positions rolled afresh, one player or the other would be given as much one time in this many. */
  readonly oneIn: number;
  readonly players: BySeat<PlayerSummary>;
}

export interface Mistake {
  /** From 0. */
  readonly game: number;
  readonly decision: TurnReview | CubeReview;
}

/** Further out, the bell curve says little about a sum of so few rolls. */
export const RAREST = 1000;

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function errorsIn(decisions: readonly (TurnReview | CubeReview)[], tallies: readonly Tally[]): Errors {
  const pr = prOf(tallies);
  return {
    decisions: addTallies(tallies).decisions,
    rate: 2 * (pr ?? 0),
    pr,
    blunders: decisions.filter(({ loss }) => loss >= BLUNDER).length,
    cost: sum(decisions.map(({ cost }) => cost)),
  };
}

function summarisePlayer({ games }: Review, player: Seat): PlayerSummary {
  const turns = games.flatMap((game) => game.turns).filter(({ seat }) => seat === player);
  const cubes = games.flatMap((game) => game.cubes).filter(({ seat }) => seat === player);
  const { checker, cube } = performanceOf({ games }, player);
  return {
    gift: sum(turns.map(({ gift }) => gift)),
    checker: errorsIn(turns, [checker]),
    cube: errorsIn(cubes, [cube]),
    overall: errorsIn([...turns, ...cubes], [checker, cube]),
  };
}

export function summarise(review: Review): Summary {
  const players = bySeat((seat) => summarisePlayer(review, seat));
  const gift = players.white.gift - players.black.gift;
  const variance = sum(review.games.flatMap(({ turns }) => turns.map((turn) => turn.variance)));
  const chance = variance > 0 ? 1 - jStat.chisquare.cdf(gift ** 2 / variance, 1) : 1;
  const oneIn = Math.min(Math.round(1 / chance), RAREST);
  return { favoured: gift >= 0 ? 'white' : 'black', gift: Math.abs(gift), oneIn, players };
}

/** The errors of both players, the greatest loss first. */
export function mistakesOf({ games }: Review): Mistake[] {
  return games
    .flatMap((review, game) => decisionsOf(review).map((decision) => ({ game, decision })))
    .filter(({ decision }) => decision.loss >= ERROR)
    .sort((first, second) => second.decision.loss - first.decision.loss);
}
