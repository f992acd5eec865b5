// Whether the results between two members look arranged. It is a hint for an admin to look, and proves nothing.

import type { ResultEntry } from '../../api/ratings.js';
import { chanceToWin } from '../../game/rating/formula.js';
import { type RatingTable, resultIn } from '../../game/rating/table.js';
import type { Rivalry } from '../db/generated/client.js';

const FEWEST_MATCHES = 6;
/** In standard deviations. Ratings bend towards the results, so a pair that only plays each other stays under three. */
const LOPSIDED = 2.3;

type Tally = Omit<Rivalry, 'odd'>;

/** One match as a rivalry of its own, by the ratings before it. */
export function rivalryIn(entry: ResultEntry, table: RatingTable): Tally | undefined {
  const result = resultIn(entry);
  if (!result?.winner || entry.ending.type !== 'match-ended') return undefined;
  const { white, black, variant, length, winner } = result;
  const [low, high] = [Math.min(white.member, black.member), Math.max(white.member, black.member)];
  const expected = chanceToWin({
    own: table.get(low, variant),
    opponent: table.get(high, variant),
    length,
    at: entry.ending.at,
  });
  const [won, forfeited] = [Number(result[winner].member === low), Number(entry.ending.reason !== 'score')];
  return { low, high, played: 1, won, expected, variance: expected * (1 - expected), forfeited };
}

export function addToRivalry(earlier: Tally | null, match: Tally): Rivalry {
  const sum = { ...match };
  for (const name of ['played', 'won', 'expected', 'variance', 'forfeited'] as const)
    sum[name] += earlier?.[name] ?? 0;
  const isLopsided = Math.abs(sum.won - sum.expected) >= LOPSIDED * Math.sqrt(sum.variance);
  const isGivenUp = sum.forfeited >= sum.played * 0.75;
  return { ...sum, odd: sum.played >= FEWEST_MATCHES && (isLopsided || isGivenUp) };
}
