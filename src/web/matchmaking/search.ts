import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Paired, Wish } from '../../api/matchmaking.js';
import { AWAY_MS } from '../../game/protocol/limits.js';
import { usePushStatus } from '../push/subscription.js';
import { sendJson } from '../ui/get-json.js';
import { ifRoom, lenientStorage } from '../ui/lenient-storage.js';
import { randomHex } from '../ui/random-hex.js';
import { useIsMember } from '../ui/site.js';

interface Search {
  /** Set for as long as the player is in the queue. */
  readonly wish: Wish | null;
  readonly found: Paired | null;
  /** The player has agreed to play the opponent who was found. */
  readonly isSeated: boolean;
  /** What came of the last search, if no match did, and with which opponent. */
  readonly setback?: {
    readonly why: 'opponentLeft' | 'youMissed' | 'offerGone' | 'elsewhere';
    readonly name?: string;
  };
  readonly error?: unknown;
}

export const NO_SEARCH: Search = {
  wish: null,
  found: null,
  isSeated: false,
  setback: undefined,
  error: undefined,
};

export const MOVED_ELSEWHERE: Search = { ...NO_SEARCH, setback: { why: 'elsewhere' } };

/** It goes on across this tab's pages and reloads, so that the player can do something else meanwhile. */
export const useSearch = create<Search>()(
  persist(() => NO_SEARCH, {
    name: 'fairgammon-search',
    version: 1,
    storage: lenientStorage(() => sessionStorage),
    partialize: ({ wish }) => ({ wish }),
  }),
);

const SEEKER = 'fairgammon-seeker';
const THIS_TABS_TOKEN = randomHex(24);

/** One for all tabs, so that a guest is never paired with themselves, or twice. */
export function guestToken(): string {
  const token = localStorage.getItem(SEEKER) ?? THIS_TABS_TOKEN;
  ifRoom(() => localStorage.setItem(SEEKER, token));
  return token;
}

export function beginSearch(wish: Wish): void {
  // A copy, since the same game asked for again is a new wish.
  useSearch.setState({ ...NO_SEARCH, wish: { ...wish } });
}

/** Only the latest tab seeks. Another would take the search up again when the player stops it, or declines. */
export function seekInThisTab(): () => void {
  const tabs = new BroadcastChannel('fairgammon-search');
  tabs.postMessage(null);
  tabs.onmessage = () => useSearch.getState().isSeated || useSearch.setState(MOVED_ELSEWHERE);
  return () => tabs.close();
}

const LEFT = 'fairgammon-search-left';

/** The server goes on with the search of one whom it can call, so a tab that closes leaves it for the next. */
export function keepForReturn(wish: Wish): () => void {
  const keep = (): void => {
    if (usePushStatus.getState() === 'on')
      localStorage.setItem(LEFT, JSON.stringify({ wish, until: Date.now() + AWAY_MS }));
  };
  addEventListener('pagehide', keep);
  return () => removeEventListener('pagehide', keep);
}

export function resumeSearch(): void {
  if (usePushStatus.getState() === 'off') return;
  const left: { wish: Wish; until: number } | null = JSON.parse(localStorage.getItem(LEFT) ?? 'null');
  localStorage.removeItem(LEFT);
  if (left && Date.now() < left.until && !useSearch.getState().wish) beginSearch(left.wish);
}

/** For one who goes to the table. The pairing stands. */
export function endSearch(): void {
  useSearch.setState(NO_SEARCH);
}

// One who went on as a guest would meet the member that they were.
useIsMember.subscribe((isMember) => isMember || endSearch());

export async function leaveQueue(): Promise<void> {
  endSearch();
  await sendJson('POST /pool/leave', { token: guestToken() });
}
