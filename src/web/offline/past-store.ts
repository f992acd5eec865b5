import { createStore, del, set, type UseStore, values } from 'idb-keyval';
import useSWR, { mutate } from 'swr';
import { storyOf } from '../../formats/story.js';
import { type OfflineMatch, type PastMatch, parseSaved, pastMatchOf, revealOf } from '../../offline/index.js';
import { askToKeepStorage } from '../online/persistent-storage.js';
import { saveFile } from '../ui/save-file.js';

const PAST = 'past offline matches';
/** Where earlier releases held a finished match until the first draw of the next. */
const LAST_MATCH_KEY = 'fairgammon-offline-last-match';

/** Not `localStorage`, which a year of matches would fill, leaving no room for the one being played. */
const store: UseStore = createStore('fairgammon-offline', 'past-matches');

async function put(match: OfflineMatch): Promise<void> {
  const past = pastMatchOf(match);
  await set(past.id, past, store);
}

/** If the browser will not store the match, the player is handed its journals as files instead. */
export async function keepPastMatch(match: OfflineMatch): Promise<void> {
  try {
    await put(match);
  } catch {
    for (const game of storyOf(match.events).games) {
      const reveal = revealOf(match, game);
      if (reveal) saveFile(`journal-game-${game.game}.txt`, reveal.journal);
    }
    return;
  }
  askToKeepStorage();
  void mutate(PAST);
}

export async function deletePastMatch({ id }: PastMatch): Promise<void> {
  await del(id, store);
  await mutate(PAST);
}

async function takeInLastMatch(): Promise<void> {
  const text = localStorage.getItem(LAST_MATCH_KEY);
  if (text === null) return;
  await put(parseSaved(text));
  localStorage.removeItem(LAST_MATCH_KEY);
}

export async function pastMatches(): Promise<PastMatch[]> {
  // One that cannot be read stays where it is, and hides no other.
  await takeInLastMatch().catch(() => {});
  return (await values<PastMatch>(store)).sort((one, other) => other.endedAt - one.endedAt);
}

/** Newest first. */
export function usePastMatches(): readonly PastMatch[] {
  return useSWR(PAST, pastMatches).data ?? [];
}
