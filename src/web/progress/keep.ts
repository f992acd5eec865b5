// How a match gets its id, by which `useKeptReview` finds it.
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PackedMatch } from '../../api/progress.js';
import { readEvents } from '../../engine/review/read/own-formats.js';
import type { Transcript } from '../../engine/review/transcript.js';
import type { MatchEvent } from '../../game/protocol/index.js';
import type { BySeat, Seat } from '../../game/rules/index.js';
import { lenientStorage } from '../ui/lenient-storage.js';
import { addDropped } from './entries.js';
import { type Owner, useOwner } from './owner.js';
import { idOf, pack } from './packed-match.js';
import { startBackground } from './start.js';

export interface PlayedMatch {
  /** Of a match that has ended. */
  readonly events: readonly MatchEvent[];
  readonly names: BySeat<string>;
  /** Null for a spectator. */
  readonly seat: Seat | null;
}

/** A match that this tab can show though it is not kept: a spectator's, a removed one, or one that found no room. */
interface Passing {
  readonly id: string;
  readonly owner: Owner;
  readonly match: PackedMatch;
  readonly seat: Seat | null;
  /** The browser refused to store it. */
  readonly wasRefused: boolean;
}

const usePassing = create(
  persist((): { passing: Passing | null } => ({ passing: null }), {
    name: 'fairgammon-passing-match',
    version: 1,
    storage: lenientStorage(() => sessionStorage),
  }),
);

function pass(match: Transcript, seat: Seat | null, wasRefused = false): string {
  const passing: Passing = {
    id: idOf(match),
    owner: useOwner.getState(),
    match: pack(match),
    seat,
    wasRefused,
  };
  usePassing.setState({ passing });
  return passing.id;
}

export function passingMatch(id: string): Passing | undefined {
  const { passing } = usePassing.getState();
  return passing?.id === id && passing.owner === useOwner.getState() ? passing : undefined;
}

useOwner.subscribe(() => usePassing.setState({ passing: null }));

/** Gives the id of a match that was played or watched here. A player's own is kept by `collect.ts`, at its end. */
export function passPlayed({ events, names, seat }: PlayedMatch): string {
  return pass({ ...readEvents(events), names }, seat);
}

/** Keeps the match of a dropped file, and gives its id. */
export async function keepDropped(match: Transcript): Promise<string> {
  if (match.games.every(({ acts }) => acts.length === 0)) return pass(match, null);
  startBackground();
  return addDropped(useOwner.getState(), match).catch(() => pass(match, null, true));
}
