import type { Seat } from '../../game/rules/index.js';
import { modelOf } from '../bot/model.js';
import type { GameTranscript, Transcript } from './transcript.js';

/** White's prospects once `winner` has added `points` to this score: chances of the match, or a lead in points. */
export function standingAfter(
  { variant, length, games }: Transcript,
  score: GameTranscript['score'],
  winner: Seat,
  points: number,
): number {
  const whites = winner === 'white' ? points : -points;
  if (length === 0) return score.white - score.black + whites;
  const cube = games.some(({ acts }) => acts[0]?.before.cube) ? { value: 1, owner: null } : null;
  const away = { own: length - score.white, opp: length - score.black };
  return modelOf(variant).equity.afterGame({ away, cube, crawford: false }, whites);
}

/** White's prospects before a game's first roll. */
export function standingBefore(match: Transcript, { score, acts }: GameTranscript): number {
  const leader = score.white > score.black ? 'white' : 'black';
  if (!acts[0]?.before.crawford) return standingAfter(match, score, leader, 0);
  // The table of scores knows a Crawford game by the point that led to it.
  return standingAfter(match, { ...score, [leader]: score[leader] - 1 }, leader, 1);
}
