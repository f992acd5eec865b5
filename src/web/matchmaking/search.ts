import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { ChallengeTerms, Paired } from '../../api/matchmaking.js';
import { usePreferences } from '../preferences.js';
import { sendJson } from '../ui/get-json.js';
import { randomHex } from '../ui/random-hex.js';

export type Wish = Omit<ChallengeTerms, 'clock'>;

interface Search {
  /** Set for as long as the player is in a pool. */
  readonly wish: Wish | null;
  readonly found: Paired | null;
  readonly error?: unknown;
}

const IDLE: Search = { wish: null, found: null, error: undefined };

/** It goes on across this tab's pages and reloads, so that the player can do something else meanwhile. */
export const useSearch = create<Search>()(
  persist(() => IDLE, {
    name: 'fairgammon-search',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ wish }) => ({ wish }),
  }),
);

/** One for all tabs, so that a guest is never paired with themselves, or twice. */
function guestToken(): string {
  const token = localStorage.getItem('fairgammon-seeker') ?? randomHex(24);
  localStorage.setItem('fairgammon-seeker', token);
  return token;
}

export async function askPool(wish: Wish): Promise<null> {
  const update = (news: Partial<Search>): unknown =>
    useSearch.getState().wish === wish && useSearch.setState(news);
  // Loaded only now, since this file is part of the first screen.
  const { seekGame } = await import('../../sdk/matchmaking.js');
  const asked = { ...wish, name: usePreferences.getState().name, token: guestToken() };
  await seekGame({ server: location.origin }, asked).then(
    (found) => update({ found, error: undefined }),
    (error) => update(error.retryable ? { error } : { ...IDLE, error }),
  );
  return null;
}

/** For one who goes to the table. The pairing stands. */
export function endSearch(): void {
  useSearch.setState(IDLE);
}

export async function leavePool(): Promise<void> {
  endSearch();
  await sendJson('POST /pool/leave', { token: guestToken() });
}

export function waitingPath({ pairing, token }: Paired): string {
  return `/p/${pairing}#token=${token}`;
}
