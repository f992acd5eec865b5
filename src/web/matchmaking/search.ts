import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { Paired, Wish } from '../../api/matchmaking.js';
import { sendJson } from '../ui/get-json.js';
import { randomHex } from '../ui/random-hex.js';

interface Search {
  /** Set for as long as the player is in the queue. */
  readonly wish: Wish | null;
  readonly found: Paired | null;
  /** The player has agreed to play the opponent who was found. */
  readonly isSeated: boolean;
  /** What came of the last opponent, if no match did. */
  readonly setback?: { readonly why: 'opponentLeft' | 'youMissed'; readonly name: string };
  readonly error?: unknown;
}

export const NO_SEARCH: Search = {
  wish: null,
  found: null,
  isSeated: false,
  setback: undefined,
  error: undefined,
};

/** It goes on across this tab's pages and reloads, so that the player can do something else meanwhile. */
export const useSearch = create<Search>()(
  persist(() => NO_SEARCH, {
    name: 'fairgammon-search',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ wish }) => ({ wish }),
  }),
);

/** One for all tabs, so that a guest is never paired with themselves, or twice. */
export function guestToken(): string {
  const token = localStorage.getItem('fairgammon-seeker') ?? randomHex(24);
  localStorage.setItem('fairgammon-seeker', token);
  return token;
}

export function beginSearch(wish: Wish): void {
  useSearch.setState({ ...NO_SEARCH, wish });
}

/** For one who goes to the table. The pairing stands. */
export function endSearch(): void {
  useSearch.setState(NO_SEARCH);
}

export async function leaveQueue(): Promise<void> {
  endSearch();
  await sendJson('POST /pool/leave', { token: guestToken() });
}
