import { CHECKERS, checkersOn, JUDGED_BYTES, WORTH } from './board';
import { isInTable, judge } from './judge';
import { runScout } from './network';
import { listPlays, PLAYS } from './plays';

/** The judge sees at most this many plays of a roll, and of a double twice as many. */
const SHORTLIST = 4;
/** Nor does it see a play that the scout puts this far behind its favourite, in logarithms of the odds. */
const MARGIN: f32 = 2.5;

/** The judged result of the best play of each roll: 1-1, 2-1, 2-2, 3-1 and so on. */
export const FUTURES = memory.data(21 * i32(JUDGED_BYTES), 16);

/** The play of most worth, or 0 if none is worth more than `floor`. */
function favouriteOver(end: usize, floor: f32): usize {
  let favourite: usize = 0;
  let most = floor;
  for (let play = PLAYS; play < end; play += JUDGED_BYTES) {
    const worth = load<f32>(play, WORTH);
    if (worth > most) {
      most = worth;
      favourite = play;
    }
  }
  return favourite;
}

function bestOfAll(end: usize): usize {
  for (let play = PLAYS; play < end; play += JUDGED_BYTES) judge(play);
  return favouriteOver(end, -Infinity);
}

function bestOfShortlist(end: usize, length: i32): usize {
  for (let play = PLAYS; play < end; play += JUDGED_BYTES) store<f32>(play, runScout(play), WORTH);
  let play = favouriteOver(end, -Infinity);
  const floor = load<f32>(play, WORTH) - MARGIN;
  let best = play;
  let most: f32 = -Infinity;
  for (let seen = 0; play && seen < length; seen++) {
    const worth = judge(play);
    if (worth > most) {
      most = worth;
      best = play;
    }
    store<f32>(play, -Infinity, WORTH);
    play = favouriteOver(end, floor);
  }
  store<f32>(best, most, WORTH);
  return best;
}

/** Fills `FUTURES` for a position in which `own` is about to roll. */
export function playEachRoll(position: usize): void {
  // The scout knows nothing of the table, nor that the last checker off ends the game.
  const isEnding = checkersOn(position, 0) >= CHECKERS - 4 || isInTable(position);
  let future = FUTURES;
  for (let high = 1; high <= 6; high++) {
    for (let low = 1; low <= high; low++) {
      const count = listPlays(position, high, low);
      const end = PLAYS + usize(count) * JUDGED_BYTES;
      const best =
        isEnding || count <= 2 ? bestOfAll(end) : bestOfShortlist(end, SHORTLIST << i32(high === low));
      memory.copy(future, best, JUDGED_BYTES);
      future += JUDGED_BYTES;
    }
  }
}
