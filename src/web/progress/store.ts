// The device's kept matches. Each change is one transaction, so tabs may share them.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { type Entry, isSameEntry, mergeEntries, type PackedMatch, revive } from '../../api/progress.js';
import { type Digest, digestOf } from '../../engine/progress/digest.js';
import type { Review } from '../../engine/review/report.js';
import { type BySeat, bySeat } from '../../game/rules/index.js';
import { GUEST, type Owner } from './owner.js';

/** A hash of the engine's source and weights. What another engine has reviewed is reviewed again. */
export const ENGINE: string = import.meta.env.ENGINE;

type Key = [owner: Owner, id: string];

interface Row {
  readonly owner: Owner;
  readonly entry: Entry;
  /** The server lacks some of it. */
  readonly isUnsent: boolean;
}

export interface Digests {
  readonly id: string;
  readonly engine: string;
  readonly players: BySeat<Digest>;
}

interface Schema extends DBSchema {
  entries: { key: Key; value: Row };
  /** These two can be made again from the entries. An older engine's digest is shown until then. */
  digests: { key: Key; value: Digests };
  reviews: { key: Key; value: { engine: string; review: Review } };
  /** How far each member's entries have been fetched. */
  cursors: { key: Owner; value: string };
  /** For matches that were played here: that one has been dealt with, or whose it will be when it ends. */
  sources: { key: string; value: 'collected' | Owner };
}

const TABLES = ['entries', 'digests', 'reviews', 'cursors', 'sources'] as const;
type Writing = IDBPTransaction<Schema, typeof TABLES, 'readwrite'>;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    opened = undefined;
  };
  opened ??= openDB<Schema>('fairgammon-progress', 1, {
    upgrade(created) {
      for (const table of TABLES) created.createObjectStore(table);
    },
    // A phone may close the database of a page that is out of sight.
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

export type Change = 'entries' | 'digests';
const CHANNEL = 'fairgammon-progress';
const changes = new BroadcastChannel(CHANNEL);

/** Hears of changes in any tab, this one too. Gives the function that ends it. */
export function onChange(listener: (change: Change) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => listener(data);
  return () => channel.close();
}

/** `work` says whether it has changed anything. */
async function write(change: Change, work: (transaction: Writing) => Promise<boolean>): Promise<void> {
  const transaction = (await database()).transaction(TABLES, 'readwrite');
  const [hasChanged] = await Promise.all([work(transaction), transaction.done]);
  if (hasChanged) changes.postMessage(change);
}

/** An array sorts above any text. */
function allOf(owner: Owner): IDBKeyRange {
  return IDBKeyRange.bound([owner], [owner, []]);
}

function isSameMatch(one: PackedMatch | undefined, other: PackedMatch | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

async function dropReviews(transaction: Writing, key: Key | IDBKeyRange): Promise<void> {
  await transaction.objectStore('digests').delete(key);
  await transaction.objectStore('reviews').delete(key);
}

async function merge(
  transaction: Writing,
  owner: Owner,
  given: Entry,
  isFromServer = false,
): Promise<boolean> {
  const [entries, key] = [transaction.objectStore('entries'), [owner, given.id] as Key];
  const known = await entries.get(key);
  const entry = mergeEntries(given, known?.entry);
  const isNew = !isSameEntry(entry, known?.entry);
  if (isNew || isFromServer)
    await entries.put({ owner, entry, isUnsent: !(isFromServer && isSameEntry(entry, given)) }, key);
  if (!isSameMatch(entry.kept?.match, known?.entry.kept?.match)) await dropReviews(transaction, key);
  return isNew;
}

export async function rowsOf(owner: Owner): Promise<Row[]> {
  return (await database()).getAll('entries', allOf(owner));
}

export async function entryOf(owner: Owner, id: string): Promise<Entry | undefined> {
  return (await (await database()).get('entries', [owner, id]))?.entry;
}

type Revise = (known: Entry | undefined) => Entry | undefined;

/** Merges in whatever each `change` makes of its entry as it stands: all or none. Gives how many have changed. */
export async function changeEntries(
  owner: Owner,
  edits: readonly { id: string; change: Revise }[],
): Promise<number> {
  let changed = 0;
  await write('entries', async (transaction) => {
    for (const { id, change } of edits) {
      const entry = change((await transaction.objectStore('entries').get([owner, id]))?.entry);
      if (entry && (await merge(transaction, owner, entry))) changed++;
    }
    return changed > 0;
  });
  return changed;
}

export async function changeEntry(owner: Owner, id: string, change: Revise): Promise<void> {
  await changeEntries(owner, [{ id, change }]);
}

async function markUnsent(transaction: Writing, member: Owner): Promise<void> {
  const rows = transaction.objectStore('entries');
  for (const row of await rows.getAll(allOf(member)))
    await rows.put({ ...row, isUnsent: true }, [member, row.entry.id]);
}

interface Answer {
  /** The cursor with which the server was asked. */
  readonly after: string | null;
  /** What the server has taken, and then what it has. */
  readonly sent: readonly Entry[];
  readonly entries: readonly Entry[];
  readonly cursor: string;
  readonly isReset: boolean;
}

export function takeFromServer(
  owner: Owner,
  { after, sent, entries, cursor, isReset }: Answer,
): Promise<void> {
  return write('entries', async (transaction) => {
    if (isReset) await markUnsent(transaction, owner);
    let hasChanged = false;
    for (const entry of [...sent, ...entries])
      hasChanged = (await merge(transaction, owner, entry, true)) || hasChanged;
    const cursors = transaction.objectStore('cursors');
    // If a sign-out has emptied the device since it asked, this cursor would skip all that came before.
    if (((await cursors.get(owner)) ?? null) === after) await cursors.put(cursor, owner);
    return hasChanged;
  });
}

export async function digestsOf(owner: Owner): Promise<Digests[]> {
  return (await database()).getAll('digests', allOf(owner));
}

export async function isReviewed(owner: Owner, id: string): Promise<boolean> {
  return (await (await database()).get('digests', [owner, id]))?.engine === ENGINE;
}

export async function reviewOf(owner: Owner, id: string): Promise<Review | undefined> {
  const stored = await (await database()).get('reviews', [owner, id]);
  return stored?.engine === ENGINE ? stored.review : undefined;
}

/** Does nothing if the match has been removed or replaced meanwhile. */
export function keepReview(owner: Owner, id: string, of: PackedMatch, review: Review): Promise<void> {
  const players = bySeat((seat) => digestOf(review, seat));
  return write('digests', async (transaction) => {
    const key: Key = [owner, id];
    if (!isSameMatch(of, (await transaction.objectStore('entries').get(key))?.entry.kept?.match))
      return false;
    await transaction.objectStore('digests').put({ id, engine: ENGINE, players }, key);
    await transaction.objectStore('reviews').put({ engine: ENGINE, review }, key);
    return true;
  });
}

/** Only digests are needed of these matches. Their whole reviews are made again when they are opened. */
export function dropWholeReviews(owner: Owner, isWanted: (id: string) => boolean): Promise<void> {
  return write('digests', async (transaction) => {
    const reviews = transaction.objectStore('reviews');
    for (const key of await reviews.getAllKeys(allOf(owner)))
      if (!isWanted(key[1])) await reviews.delete(key);
    return false;
  });
}

/** Gives all that the guest has to a member, and with it these matches, which may still be running. */
export function handOver(member: Owner, sources: readonly string[]): Promise<void> {
  return write('entries', async (transaction) => {
    for (const { entry } of await transaction.objectStore('entries').getAll(allOf(GUEST))) {
      // What the guest has removed is no reason to take it from the member.
      if (!entry.kept) continue;
      const known = (await transaction.objectStore('entries').get([member, entry.id]))?.entry;
      await merge(transaction, member, revive(entry, known));
      const digests = await transaction.objectStore('digests').get([GUEST, entry.id]);
      if (digests && !known?.kept) await transaction.objectStore('digests').put(digests, [member, entry.id]);
      await dropReviews(transaction, [GUEST, entry.id]);
    }
    await transaction.objectStore('entries').delete(allOf(GUEST));
    const heirs = transaction.objectStore('sources');
    for (const source of sources) if (!(await heirs.get(source))) await heirs.put(member, source);
    return true;
  });
}

/** The members of whom the device holds anything. */
export async function membersHere(): Promise<Owner[]> {
  const keys = await (await database()).getAllKeys('entries');
  return [...new Set(keys.map(([owner]) => owner))].filter((owner) => owner !== GUEST);
}

/** Takes a member's matches off the device: all, or those that the server has received in its present epoch. */
export function forgetMember(member: Owner, which: 'all' | { sentIn: string }): Promise<void> {
  return write('entries', async (transaction) => {
    const cursor = await transaction.objectStore('cursors').get(member);
    // A restore signs everybody out, and may leave this device with the only copy of a match.
    if (which !== 'all' && !cursor?.startsWith(which.sentIn)) await markUnsent(transaction, member);
    const rows = transaction.objectStore('entries');
    const gone = (await rows.getAll(allOf(member))).filter(({ isUnsent }) => which === 'all' || !isUnsent);
    for (const { entry } of gone) await rows.delete([member, entry.id]);
    await dropReviews(transaction, allOf(member));
    await transaction.objectStore('cursors').delete(member);
    return gone.length > 0;
  });
}
