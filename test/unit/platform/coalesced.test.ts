import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { coalesced } from '../../../src/platform/coalesced.js';

test.each(['resolve', 'reject'])(
  'all news during a read leads to one more, if that read should %s',
  async (end) => {
    const reads = [];
    const tell = coalesced(() => new Promise((resolve, reject) => reads.push({ resolve, reject })));
    for (let news = 0; news < 3; news++) {
      tell();
      await nextTurn();
    }
    expect(reads).toHaveLength(1);
    reads[0][end]();
    await nextTurn();
    reads[1].resolve();
    await nextTurn();
    expect(reads).toHaveLength(2);
  },
);
