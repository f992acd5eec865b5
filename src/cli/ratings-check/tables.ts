// The site's tables, held to those that its entries give.
import { stringify } from 'safe-stable-stringify';
import {
  leaderboardSchema,
  type MemberRatings,
  memberRatingsSchema,
  RATING_LIMITS,
  type Rating,
  type RatingPoint,
  ratingSchema,
  ratingTableSchema,
} from '../../api/ratings.js';
import { VARIANTS, type Variant } from '../../game/rules/index.js';
import { Difference, type Site } from './site.js';

export interface Tables {
  readonly variants: readonly {
    readonly variant: Variant;
    readonly table: Rating[];
    readonly leaders: Rating[];
  }[];
  readonly profiles: ReadonlyMap<number, MemberRatings['ratings']>;
}

export const nameOf = ({ member, variant }: Rating): string => `member ${member} in ${variant}`;

async function tableOf(site: Site, variant: Variant): Promise<Rating[]> {
  const table: Rating[] = [];
  for (;;) {
    const after = table.at(-1)?.member ?? 0;
    const { ratings } = await site.ask(`/ratings/${variant}/table?after=${after}`, ratingTableSchema);
    if (ratings.length === 0) return table;
    for (const row of ratings) {
      if (row.member <= (table.at(-1)?.member ?? 0))
        throw new Difference(`The table has ${nameOf(row)} twice, or out of order.`);
      table.push(row);
    }
  }
}

export async function readTables(site: Site, members: Iterable<number>): Promise<Tables> {
  const variants = [];
  for (const variant of VARIANTS) {
    const table = await tableOf(site, variant);
    const { leaders } = await site.ask(`/ratings/${variant}/leaders`, leaderboardSchema);
    variants.push({ variant, table, leaders });
  }
  const profiles = new Map<number, MemberRatings['ratings']>();
  for (const member of members)
    profiles.set(member, (await site.ask(`/members/${member}/ratings`, memberRatingsSchema)).ratings);
  return { variants, profiles };
}

/** Each row that is shown must be one that is due, once and to the last digit. Gives those that are not shown. */
function compare(where: string, shown: readonly Rating[], due: readonly Rating[]): Rating[] {
  const left = new Map(due.map((row) => [nameOf(row), row]));
  for (const row of shown) {
    const computed = left.get(nameOf(row));
    if (!computed)
      throw new Difference(`${where} has a row for ${nameOf(row)} that the entries do not give.`);
    const field = ratingSchema.keyof().options.find((name) => row[name] !== computed[name]);
    if (field)
      throw new Difference(
        `${where} gives ${nameOf(row)} ${field} ${row[field]}. The entries give ${computed[field]}.`,
      );
    left.delete(nameOf(row));
  }
  return [...left.values()];
}

function compareWhole(where: string, shown: readonly Rating[], due: readonly Rating[]): void {
  const [missing] = compare(where, shown, due);
  if (missing) throw new Difference(`${where} lacks ${nameOf(missing)}.`);
}

/** Gives those who have the rating for a place and have none. The site leaves off the suspended and the deleted. */
function compareLeaders(leaders: readonly Rating[], due: readonly Rating[]): Rating[] {
  const absent = compare(
    'The leaderboard',
    leaders,
    due.filter(({ ranked }) => ranked),
  );
  const misplaced = leaders.find(({ rating }, place) => rating > (leaders[place - 1]?.rating ?? rating));
  if (misplaced) throw new Difference(`The leaderboard has ${nameOf(misplaced)} below a lower rating.`);
  const lowest = leaders[RATING_LIMITS.leaders - 1]?.rating ?? Number.NEGATIVE_INFINITY;
  return absent.filter(({ rating }) => rating > lowest);
}

/** `graphs` is by `nameOf`. Gives those who are left off a leaderboard. */
export function compareTables(
  { variants, profiles }: Tables,
  computed: readonly Rating[],
  graphs: ReadonlyMap<string, readonly RatingPoint[]>,
): Rating[] {
  const unlisted = variants.flatMap(({ variant, table, leaders }) => {
    const due = computed.filter((row) => row.variant === variant);
    compareWhole('The table', table, due);
    return compareLeaders(leaders, due);
  });
  for (const [member, rows] of profiles) {
    compareWhole(
      'The profile',
      rows,
      computed.filter((row) => row.member === member),
    );
    const wrong = rows.find(
      (row) =>
        stringify(row.history) !== stringify(graphs.get(nameOf(row))?.slice(-RATING_LIMITS.graphPoints)),
    );
    if (wrong)
      throw new Difference(`The profile has a graph of ${nameOf(wrong)} that the entries do not give.`);
  }
  return unlisted;
}
