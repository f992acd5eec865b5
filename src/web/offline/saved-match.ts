import { create } from 'zustand';
import { makeSaved, type OfflineMatch, parseSaved, UnreadableSaveError } from '../../offline/index.js';
import { SAVE_KEY } from './unfinished.js';

export interface SavedMatch {
  readonly match: OfflineMatch | undefined;
  /** What is stored and cannot be opened. It stays there until the player discards it. */
  readonly unreadable: { readonly text: string; readonly error: UnreadableSaveError } | undefined;
  /** The browser refused the latest save, so the match lives only in this tab. */
  readonly isUnsaved: boolean;
}

const NOTHING: SavedMatch = { match: undefined, unreadable: undefined, isUnsaved: false };

function load(): SavedMatch {
  let text: string | null = null;
  try {
    text = localStorage.getItem(SAVE_KEY);
    return text === null ? NOTHING : { ...NOTHING, match: parseSaved(text) };
  } catch (cause) {
    if (text === null) return { ...NOTHING, isUnsaved: true };
    const error =
      cause instanceof UnreadableSaveError ? cause : new UnreadableSaveError('damaged', String(cause));
    return { ...NOTHING, unreadable: { text, error } };
  }
}

export const useSavedMatch = create<SavedMatch>(load);

function isAhead(ours: OfflineMatch, theirs: OfflineMatch): boolean {
  const isSameMatch = ours.events[0]?.hash === theirs.events[0]?.hash;
  return isSameMatch && ours.state.seq + ours.shownGame > theirs.state.seq + theirs.shownGame;
}

// Every tab shows the same match. Each also plays the computer, so a slow one may store a move that is long past.
addEventListener('storage', ({ key }) => {
  if (key !== SAVE_KEY && key !== null) return;
  const [{ match }, stored] = [useSavedMatch.getState(), load()];
  if (match && stored.match && isAhead(match, stored.match)) keepMatch(match);
  else useSavedMatch.setState(stored);
});

/** Stores a match before it is shown. */
export function keepMatch(match: OfflineMatch): void {
  let isUnsaved = false;
  try {
    localStorage.setItem(SAVE_KEY, makeSaved(match));
  } catch {
    isUnsaved = true;
  }
  useSavedMatch.setState({ match, isUnsaved });
}

let latestChange: Promise<unknown> = Promise.resolve();

/** Takes one step from the match, after those asked for before: two from the same match would lose one. */
export function changeMatch(
  step: (match: OfflineMatch) => OfflineMatch | Promise<OfflineMatch>,
): Promise<void> {
  const change = latestChange.then(async () => {
    const { match } = useSavedMatch.getState();
    if (match) keepMatch(await step(match));
  });
  latestChange = change.catch(() => undefined);
  return change;
}

export function discardUnreadable(): void {
  localStorage.removeItem(SAVE_KEY);
  useSavedMatch.setState(NOTHING);
}
