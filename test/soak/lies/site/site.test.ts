import { beforeAll, describe, expect, test } from 'vitest';
import * as ratings from '../ratings/trial.js';
import * as tournaments from '../tournaments/trial.js';
import { openSite } from './site.js';

const SEEDS = { 'a lying site': [1, 2] };
const trials = {};

beforeAll(async () => {
  const site = await openSite();
  Object.assign(trials, {
    ratings: await ratings.prepare(site),
    tournaments: await tournaments.prepare(site),
  });
  await site.close();
});

describe.each(Object.entries({ ratings, tournaments }))('the check of %s @soak', (subject, { ACTORS }) => {
  const cases = Object.entries(ACTORS).flatMap(([actor, deeds]) =>
    Object.keys(deeds).map((kind) => [actor, kind]),
  );

  test.each(cases)('is right when %s %s', async (actor, kind) => {
    for (const seed of SEEDS[actor] ?? [1])
      expect((await trials[subject](`${kind} ${seed}`, actor, kind)).wrong).toBeUndefined();
  });
});
