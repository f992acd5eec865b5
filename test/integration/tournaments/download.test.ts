import { expect, test } from 'vitest';
import { shelfInZip } from '../../../src/entry/tournaments.js';
import { InputError } from '../../../src/verify/index.js';
import { pack, unpack } from './support.js';

test("no flipped bit in a ZIP's directory hides or renames a file, which would be blamed on the site @soak", async () => {
  const zip = await pack({
    'tournament.json': '{}',
    'matches/a/record.json': '[]',
    'matches/b/record.json': '[]',
  });
  const whole = await unpack(zip);
  for (let at = zip.lastIndexOf('PK\x01\x02'); at < zip.length; at++) {
    for (const bit of [1, 16]) {
      const damaged = Buffer.from(zip).fill(zip[at] ^ bit, at, at + 1);
      try {
        if (await shelfInZip('evidence.zip', damaged))
          expect(await unpack(damaged), `byte ${at}`).toEqual(whole);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
});
