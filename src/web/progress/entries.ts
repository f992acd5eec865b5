// What a player does to their kept matches.
import {
  type Attempt,
  type Entry,
  entrySchema,
  type Kept,
  PROGRESS_VERSION,
  revive,
} from '../../api/progress.js';
import type { Transcript } from '../../engine/review/transcript.js';
import { type BySeat, SEATS, type Seat } from '../../game/rules/index.js';
import { askToKeepStorage } from '../online/persistent-storage.js';
import { seatOf } from './history.js';
import type { Owner } from './owner.js';
import { idOf, pack } from './packed-match.js';
import { changeEntries, changeEntry, rowsOf } from './store.js';

/** The `revision` of a match whose player is known for certain. */
export const PLAYED_HERE = 1;

function newEntry(match: Transcript, facts: Pick<Kept, 'player' | 'revision' | 'playedAt'>): Entry {
  const kept = { ...facts, match: pack(match), attempts: [] };
  // One entry that the server refuses would hold up all the others.
  return entrySchema.parse({ version: PROGRESS_VERSION, id: idOf(match), life: 0, kept });
}

function changeKept(owner: Owner, id: string, change: (kept: Kept) => Kept | null): Promise<void> {
  return changeEntry(owner, id, (known) =>
    known?.kept ? { ...known, kept: change(known.kept) } : undefined,
  );
}

/** It does not bring back a match that was removed. Gives its id. */
export async function addPlayed(
  owner: Owner,
  match: Transcript,
  player: Seat,
  playedAt: number,
): Promise<string> {
  const entry = newEntry(match, { player, revision: PLAYED_HERE, playedAt });
  // A browser that holds both seats keeps the match for the first.
  await changeEntry(owner, entry.id, (known) => (known?.kept?.revision ? undefined : entry));
  return entry.id;
}

const keyOfName = (name: string): string => name.trim().toLowerCase();

/** The names under which the user has played, or which they have said are theirs. */
async function ownNames(owner: Owner): Promise<Set<string>> {
  const names = (await rowsOf(owner)).flatMap(({ entry: { kept } }) => {
    const seat = kept?.revision && seatOf(kept);
    return seat ? keyOfName(kept.match.names[seat]) : [];
  });
  return new Set(names.filter(Boolean));
}

function guessPlayer(names: BySeat<string>, own: ReadonlySet<string>): Kept['player'] {
  const [seat, other] = SEATS.filter((each) => own.has(keyOfName(names[each])));
  return seat && !other ? seat : 'unknown';
}

/** It brings back a match that was removed. Gives its id. */
export async function addDropped(owner: Owner, match: Transcript): Promise<string> {
  const player = guessPlayer(match.names, await ownNames(owner));
  const entry = newEntry(match, { player, revision: 0, playedAt: Date.now() });
  await changeEntry(owner, entry.id, (known) => (known?.kept ? undefined : revive(entry, known)));
  askToKeepStorage();
  return entry.id;
}

/** The name then settles the other files that wait for an answer. */
export async function choosePlayer(owner: Owner, id: string, player: Seat | 'neither'): Promise<void> {
  await changeKept(owner, id, (kept) => ({
    ...kept,
    player,
    revision: Math.max(kept.revision, PLAYED_HERE) + 1,
  }));
  const own = await ownNames(owner);
  for (const { entry } of await rowsOf(owner))
    if (entry.kept?.player === 'unknown')
      await changeKept(owner, entry.id, (kept) => ({ ...kept, player: guessPlayer(kept.match.names, own) }));
}

/** All or none. It brings back matches that were removed, and takes nothing away. Gives how many it changed. */
export async function addImported(owner: Owner, entries: readonly Entry[]): Promise<number> {
  const changes = entries.map((entry) => ({
    id: entry.id,
    change: (known: Entry | undefined) => revive(entry, known),
  }));
  askToKeepStorage();
  return changeEntries(owner, changes);
}

export async function removeMatches(owner: Owner, ids: readonly string[]): Promise<void> {
  const change = (known: Entry | undefined): Entry | undefined => known && { ...known, kept: null };
  await changeEntries(
    owner,
    ids.map((id) => ({ id, change })),
  );
}

export function addAttempt(owner: Owner, id: string, attempt: Attempt): Promise<void> {
  return changeKept(owner, id, (kept) => ({ ...kept, attempts: [attempt] }));
}
