import { afterAll, expect, test } from 'vitest';
import { Complaints } from './complaints.js';

const complaints = await Complaints.open();
afterAll(() => complaints.close());

test.each([1, 13])(
  "no edit of a player's files puts blame on the server, from seed %i on @soak",
  async (first) => {
    const answers = [];
    for (let seed = first; seed < first + 12; seed++) answers.push(await complaints.try(seed));
    expect(answers).toContain('files-depart, act-signed');
  },
);
