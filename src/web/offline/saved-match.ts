import { create } from 'zustand';
import { makeSaved, type OfflineMatch, parseSaved, UnreadableSaveError } from '../../offline/index.js';

const KEY = 'fairgammon-offline-match';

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
    text = localStorage.getItem(KEY);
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
  if (key !== KEY && key !== null) return;
  const [{ match }, stored] = [useSavedMatch.getState(), load()];
  if (match && stored.match && isAhead(match, stored.match)) keepMatch(match);
  else useSavedMatch.setState(stored);
});

/** Stores a match before it is shown. */
export function keepMatch(match: OfflineMatch): void {
  let isUnsaved = false;
  try {
    localStorage.setItem(KEY, makeSaved(match));
  } catch {
    isUnsaved = true;
  }
  useSavedMatch.setState({ match, isUnsaved });
}

/** Takes one step from the match as it stands now. */
export async function changeMatch(
  step: (match: OfflineMatch) => OfflineMatch | Promise<OfflineMatch>,
): Promise<void> {
  const { match } = useSavedMatch.getState();
  if (match) keepMatch(await step(match));
}

export function discardUnreadable(): void {
  localStorage.removeItem(KEY);
  useSavedMatch.setState(NOTHING);
}
