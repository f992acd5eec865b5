// The first screen loads this file, and nothing more of the folder until there may be something to do.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { lenientStorage } from '../ui/lenient-storage.js';
import { useIsMember } from '../ui/site.js';

const useHasWork = create(
  persist(() => ({ hasWork: false }), { name: 'fairgammon-progress', version: 1, storage: lenientStorage() }),
);

/** From the next visit on, matches are collected, reviewed and synchronised on every page. */
export function rememberToResume(): void {
  useHasWork.setState({ hasWork: true });
}

export function startBackground(): void {
  rememberToResume();
  import('./background.js').catch(() => {});
}

export function resumeBackground(): void {
  if (useHasWork.getState().hasWork) startBackground();
  useIsMember.subscribe(startBackground);
}
