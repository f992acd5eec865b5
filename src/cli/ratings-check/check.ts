// Recomputes a site's ratings from outside it.

import {
  type CorrectionEntry,
  entryPageSchema,
  type Rating,
  type RatingEntry,
  type RatingPoint,
  type ResultEntry,
} from '../../api/ratings.js';
import { membersIn, RatingTable } from '../../game/rating/table.js';
import type { SignedCheckpoint } from '../../game/record/public-log/inclusion.js';
import { OperatorError } from '../../platform/operator-error.js';
import type { InputFile } from '../../verify/index.js';
import { checkMirror, checkOwnMatches, type OwnMatch } from './own-evidence.js';
import { checkResult } from './results.js';
import { Difference, Site } from './site.js';
import { compareTables, nameOf, readTables, type Tables } from './tables.js';

const PATIENCE_MS = 15_000;
const MOST_READINGS = 20;

export interface CheckOptions {
  /** The user's own. They show a result that the site has left out or changed. */
  readonly receipts?: readonly InputFile[] | undefined;
  /** The user lacks some receipts, so a result in their name may have none. */
  readonly isPartial?: boolean | undefined;
  /** An earlier checkpoint of the public log. It shows a log that was remade. */
  readonly mirror?: SignedCheckpoint | undefined;
  /** How long to wait for a result that is due. */
  readonly patienceMs?: number;
}

export interface Agreement {
  readonly results: number;
  readonly ratings: number;
  readonly corrections: readonly CorrectionEntry[];
  /** What the matches warn of when they are verified alone. */
  readonly warnings: readonly string[];
  /** Those who have the rating for a place on a leaderboard, and are not on it. */
  readonly unlisted: readonly Rating[];
  /** The files that are receipts of rated matches, and the others. */
  readonly receipts: readonly string[];
  readonly unused: readonly string[];
  /** The numbers of the matches that count for a receipt's member, and of which no receipt was given. */
  readonly unreceipted: readonly number[];
}

export type Finding = { readonly difference: string } | Agreement;

/** The fold of the site's entries, each of which is checked as it comes. */
class Recomputation {
  readonly table = new RatingTable();
  readonly corrections: CorrectionEntry[] = [];
  readonly warnings: string[] = [];
  /** Of the user's own members alone. */
  readonly graphs = new Map<string, RatingPoint[]>();
  readonly ownResults = new Map<string, ResultEntry>();
  size = 0;
  #lastIndex = -1;
  readonly #site: Site;
  readonly #isOwn: (entry: RatingEntry) => boolean;

  constructor(site: Site, isOwn: (entry: RatingEntry) => boolean) {
    this.#site = site;
    this.#isOwn = isOwn;
  }

  /** Takes in all that the site now has, and says whether there was anything. */
  async readOn(): Promise<boolean> {
    const before = this.size;
    for (let end: number | undefined; end === undefined || this.size < end; ) {
      const { size, entries } = await this.#site.ask(`/ratings/entries?after=${this.size}`, entryPageSchema);
      // The site counts after it has read, so one empty page may be a moment too early.
      if (size < this.size + entries.length || (end !== undefined && entries.length === 0))
        throw new Difference(
          `The site counts ${end ?? size} entries, and gave ${this.size + entries.length}.`,
        );
      end ??= size;
      for (const entry of entries) await this.#take(entry);
    }
    return this.size > before;
  }

  async #take(published: RatingEntry): Promise<void> {
    const place = ++this.size;
    const entry = published.type === 'result' ? await this.#check(published, place) : published;
    if (entry.type === 'correction') this.corrections.push(entry);
    const changes = this.table.apply(entry, place);
    if (!this.#isOwn(entry)) return;
    if (entry.type === 'result') this.ownResults.set(entry.match, entry);
    for (const { row, point } of changes)
      this.graphs.set(nameOf(row), [...(this.graphs.get(nameOf(row)) ?? []), point]);
  }

  async #check(published: ResultEntry, place: number): Promise<ResultEntry> {
    const named = `Entry ${place}, match ${published.number},`;
    const { entry, warnings } = await checkResult(this.#site, published, named);
    if (entry.index <= this.#lastIndex)
      throw new Difference(`${named} is counted twice, or out of the public log's order.`);
    this.#lastIndex = entry.index;
    this.warnings.push(...warnings.map(({ text }) => `Match ${entry.number}: ${text}`));
    return entry;
  }
}

async function requireCounted(site: Site, computed: Recomputation, own: readonly OwnMatch[]): Promise<void> {
  const uncounted = (): OwnMatch | undefined =>
    own.find(({ id, ending }) => computed.ownResults.get(id)?.ending.hash !== ending);
  await site.comesTrue(() => computed.readOn().then(() => !uncounted()));
  const match = uncounted();
  if (match)
    throw new Difference(`The ratings leave out or change the result of ${match.files.join(' and ')}.`);
}

/** Play goes on meanwhile. Only tables that were read while no entry came must be those of all the entries. */
async function readSettled(
  site: Site,
  computed: Recomputation,
  members: ReadonlySet<number>,
): Promise<Tables> {
  for (let reading = 0; reading < MOST_READINGS; reading++) {
    const tables = await readTables(site, members);
    if (!(await computed.readOn())) return tables;
  }
  throw new OperatorError('The ratings changed each time that they were read. Try again at a quieter time.');
}

async function recompute(site: Site, { receipts = [], isPartial, mirror }: CheckOptions): Promise<Agreement> {
  if (mirror) await checkMirror(site, mirror, 'your mirror');
  const { own, unused } = await checkOwnMatches(site, receipts);
  const [members, receipted] = [
    new Set(own.flatMap((match) => match.members)),
    new Set(own.map(({ id }) => id)),
  ];
  const computed = new Recomputation(
    site,
    (entry) =>
      membersIn(entry).some((member) => members.has(member)) ||
      (entry.type === 'result' && receipted.has(entry.match)),
  );
  await requireCounted(site, computed, own);
  const tables = await readSettled(site, computed, members);
  const { table, graphs, corrections, warnings, size, ownResults } = computed;
  const unlisted = compareTables(tables, table.rows, graphs);
  const unreceipted = [...ownResults.values()]
    .filter(({ match }) => !receipted.has(match))
    .map(({ number }) => number);
  // A match that the site has made up looks just like one whose receipt is lost.
  if (unreceipted.length > 0 && !isPartial)
    throw new OperatorError(
      `You gave no receipt of match ${unreceipted.join(', ')}, which is rated in your name. If you did not play it, the site made it up. If you did, add the receipt or use --partial.`,
    );
  return {
    results: size - corrections.length,
    ratings: table.rows.length,
    corrections,
    warnings,
    unlisted,
    receipts: own.flatMap(({ files }) => files),
    unused,
    unreceipted,
  };
}

/** Throws where the site's answers and the user's files prove nothing either way. */
export function checkRatings(server: string, options: CheckOptions = {}): Promise<Finding> {
  return recompute(new Site(server, options.patienceMs ?? PATIENCE_MS), options).catch((error) =>
    error instanceof Difference ? { difference: error.message } : Promise.reject(error),
  );
}
