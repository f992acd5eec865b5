// The task of the thread that reviews matches.

import type { SeatPerformance } from '../../../api/performance.js';
import { addTallies, performanceOf } from '../../../engine/review/performance.js';
import { readEvents } from '../../../engine/review/read/own-formats.js';
import { reviewTranscript } from '../../../engine/review/review.js';
import { bySeat } from '../../../game/rules/index.js';
import { type Case, examine } from '../audit/examine.js';
import { moveTimes } from './move-times.js';

/** The JSON of each seat's performance, or undefined for a match that fails its audit. */
export default async function review(matter: Case): Promise<string | undefined> {
  const { history, result } = await examine(matter);
  if (!history || result.audit.finding) return undefined;
  const times = moveTimes(history.steps);
  const reviewed = times.length > 0 ? reviewTranscript(readEvents(history.events)) : { games: [] };
  const turns = reviewed.games.flatMap((game) => game.turns);
  const seats = bySeat((seat): SeatPerformance => {
    const moves = times.flatMap((time, index) => {
      const turn = turns[index];
      return turn?.seat === seat ? { ...time, loss: turn.loss, counts: turn.counts } : [];
    });
    return { ...addTallies(Object.values(performanceOf(reviewed, seat))), moves };
  });
  return JSON.stringify(seats);
}
