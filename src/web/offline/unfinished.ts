export const SAVE_KEY = 'fairgammon-offline-match';

/** A glance at the saved match, for pages that should not load the code that checks it. */
export function hasUnfinishedMatch(): boolean {
  try {
    const { events }: { events: { type: string }[] } = JSON.parse(localStorage.getItem(SAVE_KEY) ?? '');
    return events.some(({ type }) => type === 'draw-called') && events.at(-1)?.type !== 'match-ended';
  } catch {
    return false;
  }
}
