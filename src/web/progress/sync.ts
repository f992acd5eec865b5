// A member's matches follow them through the server. A guest's never leave the device.
import { create } from 'zustand';
import type { Me } from '../../api/accounts.js';
import { bytesOf, type Entry, exchangedSchema, PROGRESS_LIMITS } from '../../api/progress.js';
import { RETRY_PATIENTLY, requestJson } from '../../sdk/http.js';
import { follow } from '../news/stream.js';
import { getJson } from '../ui/get-json.js';
import { GUEST, type Owner, useOwner } from './owner.js';
import { database, forgetMember, membersHere, rowsOf, takeFromServer } from './store.js';

/** How the latest exchange went. `noRoomFor` counts the matches that the account cannot hold. */
export const useSync = create<{ noRoomFor: number; error?: unknown }>(() => ({ noRoomFor: 0 }));

function takePage(waiting: Entry[]): Entry[] {
  const page: Entry[] = [];
  for (let bytes = 0; bytes < PROGRESS_LIMITS.pageBytes && page.length < PROGRESS_LIMITS.pageEntries; ) {
    const entry = waiting.shift();
    if (!entry) break;
    page.push(entry);
    bytes += bytesOf(entry);
  }
  return page;
}

/** Removals go first, since they make room, and then the newest. */
async function unsentOf(member: Owner): Promise<Entry[]> {
  const rank = ({ kept }: Entry): number => kept?.playedAt ?? Number.MAX_SAFE_INTEGER;
  const entries = (await rowsOf(member)).flatMap(({ entry, isUnsent }) => (isUnsent ? entry : []));
  return entries.sort((one, other) => rank(other) - rank(one));
}

/** Gives the number of entries for which the server has no room. */
async function exchange(member: Owner, signal: AbortSignal): Promise<number> {
  let waiting = await unsentOf(member);
  let noRoomFor = 0;
  for (let hasMore = true; hasMore || waiting.length > 0; ) {
    const cursor = (await (await database()).get('cursors', member)) ?? null;
    const page = takePage(waiting);
    // The server would refuse the whole request for one that is too large.
    const entries = page.filter((entry) => bytesOf(entry) <= PROGRESS_LIMITS.entryBytes);
    const options = { method: 'POST', json: { member, cursor, entries }, signal, ...RETRY_PATIENTLY };
    const answer = exchangedSchema.parse(await requestJson('/api/v1/me/progress', options));
    if (useOwner.getState() !== member) break;
    const sent = entries.filter(({ id }) => !answer.noRoomFor.includes(id));
    await takeFromServer(member, { ...answer, after: cursor, sent });
    if (answer.isReset) waiting = await unsentOf(member);
    noRoomFor += page.length - sent.length;
    hasMore = answer.hasMore;
  }
  return noRoomFor;
}

export async function synchronise(owner: Owner, signal: AbortSignal): Promise<void> {
  try {
    useSync.setState({ noRoomFor: owner === GUEST ? 0 : await exchange(owner, signal) }, true);
  } catch (error) {
    if (!signal.aborted) useSync.setState({ error });
    throw error;
  }
}

let stopWatching: (() => void) | undefined;

export function watchServer(owner: Owner, onChange: () => void): void {
  stopWatching?.();
  stopWatching = owner === GUEST ? undefined : follow({ topic: 'progress' }, onChange);
}

/** Leaves nothing of a member for the next person at the device, but what the server has yet to get. */
export async function forgetSignedOut(): Promise<void> {
  const others = (await membersHere()).filter((member) => member !== useOwner.getState());
  if (others.length === 0) return;
  // Another tab may know better than this one who is signed in.
  const { me } = await getJson<{ me: Me | null }>('/session');
  const { epoch } = await getJson<{ epoch: string }>('/progress/epoch');
  for (const member of others) if (member !== me?.number) await forgetMember(member, { sentIn: epoch });
}
