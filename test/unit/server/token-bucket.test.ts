import { expect, test } from 'vitest';
import { addressOf } from '../../../src/server/http/context.js';
import { perMinutes, perSecond, TokenBucket } from '../../../src/server/node/token-bucket.js';

const START = Date.UTC(2026, 0, 1);

// biome-ignore format: a table
test.each([
  ['a rate a second gives its burst, and then one by one', perSecond(10), { 0: 20, 99: 0, 100: 1, 1100: 10, 60000: 20 }],
  ['a rate a minute gives no more within the minute', perMinutes(5), { 0: 5, 59999: 0, 60000: 5, 500000: 5, 559999: 0 }],
])('%s', (_, rate, takenAt) => {
  const bucket = new TokenBucket(rate);
  for (const [ms, expected] of Object.entries(takenAt)) {
    let taken = 0;
    while (bucket.take(START + Number(ms))) taken++;
    expect([ms, taken]).toEqual([ms, expected]);
  }
});

test('a debt is paid off at the rate, and forgotten if the clock is set back', () => {
  const bucket = new TokenBucket(perSecond(10, 0.2));
  expect([1, 2, 3, 4, 5].map(() => bucket.spend(START))).toEqual([0, 0, 1, 2, 3]);
  expect([bucket.msUntil(0, START), bucket.msUntil(1, START + 50)]).toEqual([300, 350]);
  expect(bucket.left(START - 3_600_000)).toBe(2);
});

test.each([
  ['192.0.2.1', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8:0:1:2:3:4:5', '2001:db8:0:1::'],
  ['fe80::1%eth0', 'fe80::'],
])('%s is counted as %s', (ip, address) => expect(addressOf({ ip })).toBe(address));
