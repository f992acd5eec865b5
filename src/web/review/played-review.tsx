import { type ReactNode, useState } from 'react';
import { readEvents } from '../../engine/review/read/own-formats.js';
import type { MatchEvent } from '../../game/protocol/index.js';
import type { BySeat, Seat } from '../../game/rules/index.js';
import { MatchReview } from './match-review.js';

export interface PlayedMatch {
  readonly events: readonly MatchEvent[];
  readonly names: BySeat<string>;
  /** Null for a spectator. */
  readonly seat: Seat | null;
}

export default function PlayedReview({ events, names, seat }: PlayedMatch): ReactNode {
  const [match] = useState(() => ({ ...readEvents(events), names }));
  return <MatchReview match={match} seat={seat} />;
}
