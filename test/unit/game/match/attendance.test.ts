import { expect, test } from 'vitest';
import { forfeit, rule } from '../../../../src/game/match/attendance.js';

const minutes = (count) => (count === null ? null : count * 60_000);

// The pairing opens at minute 60, and its deadline is minute 75.
test.for([
  ['both are early', 59, 59, 59.5, 'wait'],
  ['both are waiting when it opens', 59, 59.9, 60, 'start'],
  ['one is alone', 65, null, 65, 'wait'],
  ['one looked in and left before the other came', 61, 70, 70, 'wait'],
  ['both came in time, and the server looks late', 74.9, 74.9, 80, 'start'],
  ['one waits to the end', 74.9, null, 75, 'white'],
  ['one waited in vain and left', null, 62, 75, 'black'],
  ['they missed each other, and one stayed', 62, 74.9, 75, 'black'],
  ['they missed each other, and neither stayed', 62, 70, 75, 'no-show'],
  ['one only looked in long before it opened', 30, null, 75, 'no-show'],
  ['nobody came', null, null, 75, 'no-show'],
])('%s', ([, white, black, now, expected]) => {
  const seenAt = { white: minutes(white), black: minutes(black) };
  const ruling = rule({ opensAt: minutes(60), deadline: minutes(75), seenAt }, minutes(now));
  const outcome = ruling.came && forfeit(ruling.came);
  expect(outcome?.winner ?? outcome?.reason ?? ruling.type).toBe(expected);
});
