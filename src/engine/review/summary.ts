/// <reference path="../../game/stats/jstat.d.ts" />
import jStat from 'jstat';
import { type BySeat, bySeat, type Seat } from '../../game/rules/index.js';
import { addTallies, performanceOf, prOf, type Tally } from './performance.js';
import {
  BLUNDER,
  type CubeReview,
  decisionsOf,
  ERROR,
  type Review,
  type RollReview,
  type TurnReview,
} from './report.js';

export interface Errors {
  /** Those that count towards PR. */
  readonly decisions: number;
  /** Thousandths of normalised equity lost a decision, which is GNU Backgammon's scale. */
  readonly rate: number;
  /** Half of `rate`, and null with no decision. */
  readonly pr: number | null;
  readonly blunders: number;
  readonly cost: number;
}

export interface PlayerSummary {
  /** What this player's own rolls gave them, with the draws that they won. */
  readonly gift: number;
  /** What they gave up without playing on. It is no part of their PR. */
  readonly conceded: number;
  readonly checker: Errors;
  readonly cube: Errors;
  readonly overall: Errors;
}

/** How White came from `start` to `end`. The other four add up to the difference. */
export interface Account {
  readonly start: number;
  readonly luck: number;
  readonly errors: number;
  readonly conceded: number;
  /** The engine's changes of mind, illegal plays, and plays that could not be read. */
  readonly remainder: number;
  readonly end: number;
}

export interface Summary {
  /** The player whom the dice favoured, and what the rolls of both gave that player. */
  readonly favoured: Seat;
  readonly gift: number;
  /** Were the same positions rolled afresh, one player or the other would be given as much one time in this many. */
  readonly oneIn: number;
  readonly players: BySeat<PlayerSummary>;
  readonly account: Account;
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

function rollsOf({ games }: Pick<Review, 'games'>): RollReview[] {
  return games.flatMap(({ draw, turns, lastRoll }) => [draw ?? [], turns, lastRoll ?? []].flat());
}

function summarisePlayer({ games }: Review, player: Seat): PlayerSummary {
  const turns = games.flatMap((game) => game.turns).filter(({ seat }) => seat === player);
  const cubes = games.flatMap((game) => game.cubes).filter(({ seat }) => seat === player);
  const { checker, cube } = performanceOf({ games }, player);
  return {
    gift: sum(rollsOf({ games }).map(({ seat, gift }) => (seat === player ? gift : 0))),
    conceded: sum(games.map(({ concession }) => (concession?.seat === player ? concession.cost : 0))),
    checker: errorsIn(turns, [checker]),
    cube: errorsIn(cubes, [cube]),
    overall: errorsIn([...turns, ...cubes], [checker, cube]),
  };
}

function accountOf({ games }: Review, { white, black }: BySeat<PlayerSummary>): Account {
  const [start, end] = [games[0]?.start ?? 0, games.at(-1)?.end ?? 0];
  const luck = white.gift - black.gift;
  const errors = black.overall.cost - white.overall.cost;
  const conceded = black.conceded - white.conceded;
  return { start, luck, errors, conceded, remainder: end - start - luck - errors - conceded, end };
}

/** To hundredths, with the remainder taking up the rounding, so that the figures add up as people read them. */
export function roundAccount(account: Account): Account {
  const round = (value: number): number => Math.round(100 * value) / 100 + 0;
  const [start, end] = [round(account.start), round(account.end)];
  const [luck, errors, conceded] = [round(account.luck), round(account.errors), round(account.conceded)];
  return { start, luck, errors, conceded, remainder: round(end - start - luck - errors - conceded), end };
}

export function summarise(review: Review): Summary {
  const players = bySeat((seat) => summarisePlayer(review, seat));
  const gift = players.white.gift - players.black.gift;
  const variance = sum(rollsOf(review).map((roll) => roll.variance));
  const chance = variance > 0 ? 1 - jStat.chisquare.cdf(gift ** 2 / variance, 1) : 1;
  const oneIn = Math.min(Math.round(1 / chance), RAREST);
  const account = accountOf(review, players);
  return { favoured: gift >= 0 ? 'white' : 'black', gift: Math.abs(gift), oneIn, players, account };
}

/** The plays that broke the rules and stood, in order. */
export function illegalPlaysOf({ games }: Review): { game: number; seat: Seat; play: string }[] {
  return games.flatMap(({ turns }, game) =>
    turns.flatMap(({ seat, illegal }) => (illegal ? { game, seat, play: illegal } : [])),
  );
}

/** The errors of both players, the greatest loss first. */
export function mistakesOf({ games }: Review): Mistake[] {
  return games
    .flatMap((review, game) => decisionsOf(review).map((decision) => ({ game, decision })))
    .filter(({ decision }) => decision.loss >= ERROR)
    .sort((first, second) => second.decision.loss - first.decision.loss);
}
