import type { ImprobableUpload } from '../../../../api/audit.js';
import { SEATS } from '../../../../game/rules/index.js';
import { type DiceCounts, NO_DICE } from '../../../../game/stats/index.js';
import { Prisma } from '../../../db/generated/client.js';
import { type NameTest, presentName } from './names.js';
import type { Query } from './sql.js';

const { sql, raw, join } = Prisma;

export const SUSPECTS_LISTED = 100;
/** The widest of the spans that `recount_dice` keeps. */
const WIDEST_SPAN = 64 ** 3;

export interface DiceSums {
  readonly matches: number;
  readonly uploads: number;
  readonly counts: DiceCounts;
  /** The least probable first. */
  readonly suspects: readonly Omit<ImprobableUpload, 'adjustedPValue'>[];
}

function sumOf(column: string, like: readonly number[]): Prisma.Sql {
  return raw(`ARRAY[${like.map((_, index) => `coalesce(sum(${column}[${index + 1}]), 0)`)}]::float8[]`);
}

async function sum(
  query: Query,
  source: { matches: Prisma.Sql; counts: Prisma.Sql; suspects: Prisma.Sql },
): Promise<DiceSums> {
  const [{ matches, uploads, suspects, ...counts }] = await query<[Omit<DiceSums, 'counts'> & DiceCounts]>`
    SELECT coalesce(${source.matches}, 0)::int AS matches, coalesce(sum(uploads), 0)::int AS uploads,
      ${sumOf('outcomes', NO_DICE.outcomes)} AS outcomes, ${sumOf('streaks', NO_DICE.streaks)} AS streaks,
      ${sumOf('expected_streaks', NO_DICE.expectedStreaks)} AS "expectedStreaks",
      (SELECT coalesce(json_agg(worst ORDER BY "pValue"), '[]') FROM (
        SELECT match, game, seat, CASE seat WHEN 'white' THEN ${presentName('white')} ELSE ${presentName('black')} END AS player,
          loading, throws, p_value AS "pValue"
        FROM suspects JOIN matches ON number = match WHERE ${source.suspects}
        ORDER BY p_value LIMIT ${SUSPECTS_LISTED}) AS worst) AS suspects
    FROM ${source.counts}`;
  return { matches, uploads, suspects, counts };
}

/** The dice of the whole site, from its running totals. */
export function sumAllDice(query: Query): Promise<DiceSums> {
  return sum(query, {
    matches: sql`sum(matches)`,
    counts: sql`dice_totals WHERE span = ${WIDEST_SPAN}`,
    suspects: sql`true`,
  });
}

/** The dice of some matches: both seats', or one player's. */
export function sumDice(
  query: Query,
  numbers: readonly number[],
  isNamed: NameTest | undefined,
): Promise<DiceSums> {
  const seats = SEATS.map((seat) => sql`seat = ${seat} AND ${isNamed?.(seat) ?? sql`true`}`);
  const chosen = sql`match = ANY(${numbers}::int[]) AND (${join(seats, ' OR ')})`;
  return sum(query, {
    matches: sql`count(DISTINCT match)`,
    counts: sql`dice_tallies JOIN matches ON number = match WHERE ${chosen}`,
    suspects: chosen,
  });
}
