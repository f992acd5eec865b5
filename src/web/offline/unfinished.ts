export const SAVE_KEY = 'fairgammon-offline-match';

/** A glance at the saved match, for pages that should not load the code that checks it. */
export function hasUnfinishedMatch(): boolean {
  try {
    const { events } = JSON.parse(localStorage.getItem(SAVE_KEY) ?? '');
    return events.at(-1).type !== 'match-ended';
  } catch {
    return false;
  }
}
