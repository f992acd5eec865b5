import { expect, test } from 'vitest';
import { nextLocalStart } from '../../../src/server/clubs/weekly.js';

test.for([
  ['into an hour that the clocks skip', '2027-03-21T01:30:00', '2027-03-21T01:30Z', '2027-03-28T01:30:00'],
  ['out of it again', '2027-03-28T01:30:00', '2027-03-28T01:30Z', '2027-04-04T01:30:00'],
  ['a moment before the next start', '2027-10-26T19:00:00', '2027-11-02T18:59Z', '2027-11-02T19:00:00'],
  ['at the next start', '2027-10-26T19:00:00', '2027-11-02T19:00Z', '2027-11-09T19:00:00'],
])('the next week in London, %s', ([, last, now, next]) =>
  expect(nextLocalStart(last, 'Europe/London', Date.parse(now))).toBe(next),
);
