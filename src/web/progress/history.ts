// What the progress page shows, worked out from the kept matches and their digests.
import type { Entry, Kept } from '../../api/progress.js';
import { addKinds, type Digest } from '../../engine/progress/digest.js';
import type { PositionKind } from '../../engine/progress/position-kind.js';
import { addTallies, type Performance, type Tally } from '../../engine/review/performance.js';
import type { BySeat, Seat } from '../../game/rules/index.js';
import { fragmentsAmong } from './fragments.js';

export interface KeptMatch extends Kept {
  readonly id: string;
  readonly isReviewed: boolean;
  /**
   * Of the user's own play. None until the match is reviewed and it is known which player they are,
   * and none if it is a part of another match that counts.
   */
  readonly digest: Digest | undefined;
}

export type RatedMatch = KeptMatch & { readonly digest: Digest };

/** One match is mostly chance, so each point of the trend takes in so many. */
export const TREND_MATCHES = 10;

export function seatOf({ player }: Kept): Seat | null {
  return player === 'white' || player === 'black' ? player : null;
}

/** Newest first. */
export function historyOf(
  entries: readonly Entry[],
  digests: readonly { id: string; players: BySeat<Digest> }[],
): KeptMatch[] {
  const playersOf = new Map(digests.map(({ id, players }) => [id, players]));
  const matches = entries.flatMap(({ id, kept }) => {
    if (!kept) return [];
    const [players, seat] = [playersOf.get(id), seatOf(kept)];
    return { ...kept, id, isReviewed: players !== undefined, digest: seat ? players?.[seat] : undefined };
  });
  const fragments = fragmentsAmong(matches.flatMap(({ match, digest }) => (digest ? match : [])));
  return matches
    .map((kept) => (fragments.has(kept.match) ? { ...kept, digest: undefined } : kept))
    .sort((one, other) => other.playedAt - one.playedAt);
}

export function isRated(match: KeptMatch): match is RatedMatch {
  return match.digest !== undefined && match.digest.checker.decisions + match.digest.cube.decisions > 0;
}

/** Every decision weighs the same, so a long match counts for more than a short one. */
export function performanceOver(matches: readonly RatedMatch[]): Performance {
  const sum = (part: keyof Performance): Tally => addTallies(matches.map(({ digest }) => digest[part]));
  return { checker: sum('checker'), cube: sum('cube') };
}

/** Takes the matches newest first. Gives each, oldest first, with the performance of the last few up to it. */
export function trendOf(matches: readonly RatedMatch[]): { match: RatedMatch; recent: Performance }[] {
  return matches
    .map((match, at) => ({ match, recent: performanceOver(matches.slice(at, at + TREND_MATCHES)) }))
    .reverse();
}

/** The kind in which most was lost comes first. */
export function lossesByKind(matches: readonly RatedMatch[]): [PositionKind, Tally][] {
  const kinds = Object.entries(addKinds(matches.map(({ digest }) => digest.kinds))) as [
    PositionKind,
    Tally,
  ][];
  return kinds.sort(([, one], [, other]) => other.loss - one.loss);
}
