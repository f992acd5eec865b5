import {
  makeSaved,
  type OfflineMatch,
  type OfflineSettings,
  parseSaved,
  settingsOf,
  startMatch,
} from '../../offline/index.js';
import { cubeOf, useMatchOptions } from '../lobby/match-options.js';
import { keepMatch, useSavedMatch } from './saved-match.js';

/** A finished match waits here until the first draw of the next, so that a look at a new board loses no journal. */
const LAST_MATCH_KEY = 'fairgammon-offline-last-match';

export function isFresh({ state }: OfflineMatch): boolean {
  return state.game === 1 && state.stage === 'setup';
}

/** The first screen's options, at the level last played. In a single game there is nothing for a cube to raise. */
export function chosenSettings(): OfflineSettings {
  const options = useMatchOptions.getState();
  const { variant, length } = options;
  const level = useSavedMatch.getState().match?.level ?? 'intermediate';
  return { variant, length, cube: length > 1 && cubeOf(options), level };
}

/** Sets up a new match, unless one is under way. One that is set up alike stays, and with it its fingerprint. */
export async function setUpMatch(settings: OfflineSettings): Promise<void> {
  const next = await startMatch(settings);
  const { match, unreadable } = useSavedMatch.getState();
  if (unreadable) return;
  if (match?.state.stage === 'ended')
    withLastMatch((storage) => storage.setItem(LAST_MATCH_KEY, makeSaved(match)));
  else if (
    match &&
    (!isFresh(match) || JSON.stringify(settingsOf(match)) === JSON.stringify(settingsOf(next)))
  )
    return;
  keepMatch(next);
}

/** The way back is a courtesy, and a storage that refuses it stops nothing. */
function withLastMatch<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function lastMatch(): OfflineMatch | undefined {
  return withLastMatch((storage) => parseSaved(storage.getItem(LAST_MATCH_KEY) ?? ''));
}

export function forgetLastMatch(): void {
  withLastMatch((storage) => storage.removeItem(LAST_MATCH_KEY));
}
