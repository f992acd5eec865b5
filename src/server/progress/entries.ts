import {
  bytesOf,
  type Entry,
  type Exchanged,
  isSameEntry,
  mergeEntries,
  PROGRESS_LIMITS,
} from '../../api/progress.js';
import { refused } from '../../game/protocol/index.js';
import type { ProgressTotal } from '../db/generated/client.js';
import { lock, type Transaction } from '../db/transaction.js';
import { currentEpoch } from './epoch.js';

const COUNTS = ['entries', 'matches', 'bytes'] as const;
type Size = Record<(typeof COUNTS)[number], number>;

function sizeOf(entry: Entry | undefined): Size {
  return { entries: entry ? 1 : 0, matches: entry?.kept ? 1 : 0, bytes: entry ? bytesOf(entry) : 0 };
}

export function lockProgress(transaction: Transaction, member: number): Promise<void> {
  return lock(transaction, `progress ${member}`);
}

async function totalOf(transaction: Transaction, member: number): Promise<ProgressTotal> {
  const { member: members, progressTotal } = transaction;
  const total = await progressTotal.findUnique({ where: { member } });
  if (total) return total;
  if (!(await members.count({ where: { number: member } })))
    throw refused('unauthorized', 'This account has been deleted.');
  return progressTotal.create({ data: { member, epoch: await currentEpoch(transaction) } });
}

/** Merges the entries in, and counts them in `total`. `isAsGiven` says that all were stored just as they came. */
async function store(
  transaction: Transaction,
  total: ProgressTotal,
  given: readonly Entry[],
): Promise<{ noRoomFor: string[]; isAsGiven: boolean }> {
  const { progressEntry, progressTotal } = transaction;
  const { member } = total;
  const rows = await progressEntry.findMany({ where: { member, id: { in: given.map(({ id }) => id) } } });
  const known = new Map<string, Entry>(rows.map(({ id, json }) => [id, JSON.parse(json)]));
  const changed = new Map<string, { place: number; json: string; bytes: number }>();
  const noRoomFor: string[] = [];
  let isAsGiven = true;
  for (const each of given) {
    const old = known.get(each.id);
    const entry = mergeEntries(each, old);
    if (isSameEntry(entry, old)) continue;
    const [before, after] = [sizeOf(old), sizeOf(entry)];
    const overflows = (count: keyof Size): boolean =>
      after[count] > before[count] && total[count] + after[count] - before[count] > PROGRESS_LIMITS[count];
    if (after.bytes > PROGRESS_LIMITS.entryBytes || COUNTS.some(overflows)) {
      noRoomFor.push(entry.id);
      continue;
    }
    for (const count of COUNTS) total[count] += after[count] - before[count];
    isAsGiven &&= old === undefined && isSameEntry(entry, each);
    known.set(entry.id, entry);
    changed.set(entry.id, { place: ++total.place, json: JSON.stringify(entry), bytes: after.bytes });
  }
  if (changed.size > 0) {
    if (rows.length > 0)
      await progressEntry.deleteMany({ where: { member, id: { in: [...changed.keys()] } } });
    await progressEntry.createMany({ data: [...changed].map(([id, row]) => ({ member, id, ...row })) });
    await progressTotal.update({ where: { member }, data: total });
  }
  return { noRoomFor, isAsGiven };
}

/** The next entries after a place, and the place of the last. */
export async function pageAfter(
  { progressEntry }: Transaction,
  member: number,
  after: number,
): Promise<{ entries: Entry[]; place: number; bytes: number }> {
  const orderBy = { place: 'asc' } as const;
  const sizes = await progressEntry.findMany({
    where: { member, place: { gt: after } },
    select: { place: true, bytes: true },
    orderBy,
    take: PROGRESS_LIMITS.pageEntries,
  });
  let [place, bytes] = [after, 0];
  for (const row of sizes)
    if (bytes < PROGRESS_LIMITS.pageBytes) [place, bytes] = [row.place, bytes + row.bytes];
  const rows = await progressEntry.findMany({ where: { member, place: { gt: after, lte: place } }, orderBy });
  return { entries: rows.map(({ json }) => JSON.parse(json)), place, bytes };
}

/** Takes a device's changes, and gives it the others'. */
export async function exchange(
  transaction: Transaction,
  member: number,
  cursor: string | null,
  given: readonly Entry[],
): Promise<Exchanged & { hasChanged: boolean }> {
  await lockProgress(transaction, member);
  const total = await totalOf(transaction, member);
  const placeBefore = total.place;
  const [, epoch, seen] = /^(.+):(\d{1,9})$/.exec(cursor ?? '') ?? [];
  const isKnown = epoch === total.epoch && Number(seen) <= total.place;
  const { noRoomFor, isAsGiven } = await store(transaction, total, given);
  // Moves on the embedded database wait for this transaction, so it does not read back what the device has.
  const { entries, place } =
    isKnown && Number(seen) === placeBefore && isAsGiven
      ? { entries: [], place: total.place }
      : await pageAfter(transaction, member, isKnown ? Number(seen) : 0);
  const sent = new Map(given.map((entry) => [entry.id, entry]));
  return {
    entries: entries.filter((entry) => !isSameEntry(entry, sent.get(entry.id))),
    cursor: `${total.epoch}:${place}`,
    hasMore: place < total.place,
    isReset: cursor !== null && !isKnown,
    noRoomFor,
    hasChanged: total.place > placeBefore,
  };
}
