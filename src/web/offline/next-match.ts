import { type OfflineMatch, type OfflineSettings, settingsOf, startMatch } from '../../offline/index.js';
import { cubeOf, useMatchOptions } from '../lobby/match-options.js';
import { keepPastMatch } from './past-store.js';
import { keepMatch, useSavedMatch } from './saved-match.js';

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

function givesWayTo(match: OfflineMatch, next: OfflineMatch): boolean {
  if (match.state.stage === 'ended') return true;
  return isFresh(match) && JSON.stringify(settingsOf(match)) !== JSON.stringify(settingsOf(next));
}

/** Sets up a new match, unless one is under way. One that is set up alike stays, and with it its fingerprint. */
export async function setUpMatch(settings: OfflineSettings): Promise<void> {
  const next = await startMatch(settings);
  const { match, unreadable } = useSavedMatch.getState();
  if (unreadable || (match && !givesWayTo(match, next))) return;
  if (match?.state.stage === 'ended') await keepPastMatch(match);
  // A second tap, or another tab, may have been quicker.
  if (useSavedMatch.getState().match === match) keepMatch(next);
}
