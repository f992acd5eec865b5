// Recomputes a site's ratings from outside it.
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import type * as z from 'zod';
import { read, requestAgain } from '../../client/api.js';
import { OperatorError } from '../../platform/operator-error.js';
import { API } from '../../protocol/index.js';
import { linkViolation } from '../../record/chain.js';
import { makeLeaf } from '../../record/public-log/inclusion.js';
import { VARIANTS } from '../../rules/index.js';
import { follow, WHEN_SLOWED } from '../public-log/mirror.js';
import {
  type CorrectionEntry,
  entryPageSchema,
  leaderboardSchema,
  type Rating,
  type RatingEntry,
  type ResultEntry,
  ratingSchema,
  ratingTableSchema,
} from './protocol.js';
import { RatingTable, resultIn } from './table.js';

export type Finding =
  | { readonly difference: string }
  | { readonly results: number; readonly ratings: number; readonly corrections: readonly CorrectionEntry[] };

/** The log is a second or two behind the ratings. */
const LOG_PATIENCE = { looks: 5, ms: 1000 };

function ask<Answer>(server: string, path: string, schema: z.ZodType<Answer>): Promise<Answer> {
  const url = new URL(`${API}/ratings/${path}`, server);
  return pRetry(() => read(schema, requestAgain(url)), WHEN_SLOWED);
}

async function publishedRatings(server: string): Promise<{ table: Rating[]; leaders: Rating[] }> {
  const [table, leaders]: [Rating[], Rating[]] = [[], []];
  for (const variant of VARIANTS) {
    for (let after = 0; ; ) {
      const { ratings } = await ask(server, `${variant}/table?after=${after}`, ratingTableSchema);
      const last = ratings.at(-1)?.member ?? 0;
      if (last <= after) break;
      table.push(...ratings);
      after = last;
    }
    leaders.push(...(await ask(server, `${variant}/leaders`, leaderboardSchema)).leaders);
  }
  return { table, leaders };
}

async function* entriesUpTo(server: string, size: number): AsyncGenerator<[RatingEntry, number]> {
  for (let place = 0; place < size; ) {
    const { entries } = await ask(server, `entries?after=${place}`, entryPageSchema);
    if (entries.length === 0) throw new OperatorError(`The site counts ${size} entries, and gave ${place}.`);
    for (const entry of entries.slice(0, size - place)) yield [entry, ++place];
  }
}

class Difference extends Error {}

/** Holds results against the public log, in which each must come after the one before. */
function logChecker(server: string): (entry: ResultEntry, place: number) => Promise<void> {
  let mirror: Parameters<typeof follow>[1];
  let lastIndex = -1;
  return async (entry, place) => {
    const { number, index, previous, ending } = entry;
    for (let look = 0; !mirror || index >= mirror.leaves.length; look++) {
      if (look === LOG_PATIENCE.looks)
        throw new OperatorError(`Entry ${place}, match ${number}, is not yet in the public log.`);
      await sleep(look && LOG_PATIENCE.ms);
      const found = await follow(server, mirror);
      if ('misdeed' in found) throw new Difference(found.misdeed);
      mirror = found;
    }
    const named = `Entry ${place}, match ${number},`;
    if (linkViolation(previous, ending) || mirror.leaves[index] !== makeLeaf({ match: number, ...ending }))
      throw new Difference(`${named} is not the result that the public log has.`);
    if (!resultIn(entry)?.winner) throw new Difference(`${named} is no rated result.`);
    if (index <= lastIndex)
      throw new Difference(`${named} is counted twice, or out of the public log's order.`);
    lastIndex = index;
  };
}

const nameOf = ({ member, variant }: Rating): string => `member ${member} in ${variant}`;

function compare(published: Rating, computed: Rating): void {
  const field = ratingSchema.keyof().options.find((name) => published[name] !== computed[name]);
  if (!field) return;
  throw new Difference(
    `The site gives ${nameOf(published)} ${field} ${published[field]}. The entries give ${computed[field]}.`,
  );
}

/** Play goes on meanwhile, so each published row is compared at the entry that it names as its last. */
async function recompute(server: string): Promise<Finding> {
  const sizeNow = async (): Promise<number> =>
    (await ask(server, `entries?after=${2 ** 31 - 1}`, entryPageSchema)).size;
  const sizeBefore = await sizeNow();
  const { table, leaders } = await publishedRatings(server);
  const size = await sizeNow();

  const rowsAt = new Map<number, Rating[]>();
  for (const row of [...table, ...leaders]) {
    const place = Math.min(Math.max(row.entry, sizeBefore), size);
    rowsAt
      .set(place, rowsAt.get(place) ?? [])
      .get(place)
      ?.push(row);
  }
  const [computed, holdToLog, corrections] = [new RatingTable(), logChecker(server), [] as CorrectionEntry[]];
  const compareAt = (place: number): void => {
    for (const row of rowsAt.get(place) ?? []) compare(row, computed.get(row.member, row.variant));
    if (place !== sizeBefore) return;
    const shown = new Set(table.map(nameOf));
    const missing = computed.rows.find((row) => !shown.has(nameOf(row)));
    if (missing) throw new Difference(`The table lacks ${nameOf(missing)}.`);
  };
  compareAt(0);
  for await (const [entry, place] of entriesUpTo(server, size)) {
    if (entry.type === 'result') await holdToLog(entry, place);
    else corrections.push(entry);
    computed.apply(entry, place);
    compareAt(place);
  }
  return { results: size - corrections.length, ratings: table.length, corrections };
}

/** Throws where the site's answers prove nothing either way. */
export function checkRatings(server: string): Promise<Finding> {
  return recompute(server).catch((error) =>
    error instanceof Difference ? { difference: error.message } : Promise.reject(error),
  );
}
