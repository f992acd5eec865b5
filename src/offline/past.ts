import type { BySeat, Seat } from '../game/rules/index.js';
import { type OfflineMatch, type OfflineSettings, settingsOf } from './match.js';
import { makeSaved } from './saved.js';

/** A finished match as it is kept. All but `saved` is there so that a list need not replay it. */
export interface PastMatch {
  readonly version: 1;
  /** The hash of its last event. */
  readonly id: string;
  readonly endedAt: number;
  readonly settings: OfflineSettings;
  readonly points: BySeat<number>;
  readonly winner: Seat | null;
  /** For `parseSaved`. */
  readonly saved: string;
}

export function pastMatchOf(match: OfflineMatch): PastMatch {
  const { at, score, outcome } = match.state;
  return {
    version: 1,
    id: match.events.at(-1)?.hash ?? '',
    endedAt: at,
    settings: settingsOf(match),
    points: score.points,
    winner: outcome?.winner ?? null,
    saved: makeSaved(match),
  };
}
