import { expect, onTestFinished, test } from 'vitest';
import { continueWeekly } from '../../../src/server/clubs/weekly.js';
import { Director } from '../../../src/server/tournaments/index.js';
import { ManualClock } from '../../support/clock.js';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../support/database.js';
import { newKeys } from '../../support/installation.js';
import { startTestServer } from '../../support/server.js';
import { newMember, SETTINGS } from '../accounts/support.js';
import { DAY_MS, foundClub, newOrganiser } from './support.js';

test('two nodes that take up a weekly event at once make it once @postgres', async ({ skip }) => {
  const DATABASE_URL = await testDatabaseUrl();
  skip(!DATABASE_URL, NEEDS_POSTGRES);
  const [settings, clock] = [{ ...SETTINGS, ...newKeys(), DATABASE_URL }, new ManualClock()];
  const nodes = [await startTestServer(settings, { clock }), await startTestServer(settings, { clock })];
  onTestFinished(async () => void (await Promise.all(nodes.map((node) => node.close()))));
  const club = await foundClub(await newOrganiser(nodes[0].url), [], { timeZone: 'UTC' });
  await club.join(await newMember(nodes[1].url));
  const startsAt = clock.now() + DAY_MS;
  const weekly = await club.hold({ startsAt, weekly: true });

  clock.skip(DAY_MS);
  // As when a lease runs out on a slow node: the job is in several hands.
  await Promise.all(
    [...nodes, ...nodes].map(({ context }) =>
      continueWeekly({ ...context, director: new Director(context, async () => undefined) }, weekly),
    ),
  );
  await clock.advance(2000);
  for (const { context } of nodes) await context.jobs.idle();
  const { events, memberCount } = await club.view();
  expect(events.map((event) => event.startsAt)).toEqual([startsAt + 7 * DAY_MS, startsAt]);
  expect(await nodes[1].context.database.prisma.tournament.count()).toBe(2);
  expect(memberCount).toBe(2);
});
