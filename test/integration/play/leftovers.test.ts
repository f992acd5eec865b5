import { expect, test } from 'vitest';
import { retentionMs } from '../../../src/api/retention.js';
import { getInclusion } from '../../../src/sdk/api.js';
import { SWEPT_AT_ONCE } from '../../../src/server/node/sweep.js';
import { ManualClock } from '../../support/clock.js';
import { clientInTest, playersInTest, serverWithClock } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { MATCH, newMember, Visitor } from '../accounts/support.js';
import { cancelledMatch, startConsole, untilQuiet, upload } from '../admin/support.js';

const HOUR_MS = 3600_000;

async function pass({ context }, clock: ManualClock, ms: number): Promise<void> {
  clock.skip(ms);
  await clock.advance(1000);
  await Promise.all([context.jobs.idle(), context.followers.idle()]);
}

test('an invitation that nobody accepted stays out of the log, is deleted, and leaves no gap', async ({
  onTestFinished,
}) => {
  const clock = new ManualClock();
  const site = await startConsole({}, { clock });
  onTestFinished(() => site.close());
  const numbersIn = async (table: string) =>
    (await site.sql(`SELECT DISTINCT match FROM ${table} ORDER BY 1`)).map(({ match }) => match);

  const ticket = await new Visitor(site.url).ask('POST /matches', MATCH);
  const host = await clientInTest({ server: site.url, ...ticket });
  await host.resignMatch();
  host.close();
  await new Visitor(site.url).ask(`POST /matches/${ticket.id}/report`, undefined, {
    authorization: `Bearer ${ticket.token}`,
  });
  const players = await playersInTest(site.url, { dice: 'live' });
  await startGame(players);
  await players.white.resignMatch();
  players.close();
  await cancelledMatch(site);
  await site.sql(`SELECT nextval('matches_number_seq')`);
  await cancelledMatch(site);
  await untilQuiet(site);
  await pass(site, clock, HOUR_MS);
  expect(await getInclusion(site.url, players.id)).toMatchObject({ index: 0 });
  await expect(getInclusion(site.url, ticket.id)).rejects.toMatchObject({ code: 'not-found' });
  expect((await site.audit()).at(-1)).toMatchObject({ audited: 4, failed: 0, unaccounted: 1 });

  await pass(site, clock, retentionMs('invitation') - 2 * HOUR_MS);
  expect(await numbersIn('entries')).toEqual([1, 2, 3, 5]);
  // Not even a wrong mark gets a played match deleted.
  await site.sql(`UPDATE endings SET kind = 'lapsed'`);
  await pass(site, clock, 2 * HOUR_MS);
  for (const table of ['entries', 'audits', 'dice_tallies', 'log_leaves'])
    expect(await numbersIn(table)).toEqual([2]);
  expect([await numbersIn('reports'), await site.sql('SELECT id FROM pairings')]).toEqual([[], []]);
  expect(await site.sql('SELECT matches FROM dice_totals WHERE span = 64')).toEqual([{ matches: 1 }]);
  expect((await site.audit()).slice(1)).toMatchObject([
    { type: 'gap', from: 4, to: 4 },
    { type: 'match', match: 2, verdict: 'consistent' },
    { type: 'end', audited: 1, failed: 0, unaccounted: 1 },
  ]);
  const receipt = host.receipt();
  const joined = players.white.receipt().events.find(({ type }) => type === 'player-joined');
  for (const events of [receipt.events, [...receipt.events, { ...joined, seq: receipt.events.length + 1 }]]) {
    const dispute = await site.json('/disputes', { files: [upload('receipt.json', { ...receipt, events })] });
    expect(dispute.error.code).toBe('not-found');
  }

  // Nor does that mark hide the deletion of one.
  await site.sql(`UPDATE endings SET kind = 'cleared'`);
  for (const table of ['matches', 'entries', 'games']) await site.sql(`DELETE FROM ${table}`);
  expect((await site.audit()).find(({ match }) => match === 2).finding.code).toBe('logged-and-gone');
});

test("a session's address goes before the session does", async () => {
  const site = await serverWithClock();
  const member = await newMember(site.url);
  const addressAfter = async (ms: number) => {
    await pass(site, site.clock, ms);
    return (await member.ask('GET /me/account')).sessions[0].address;
  };
  expect(await addressAfter(retentionMs('address') - HOUR_MS)).toBe('127.0.0.1');
  expect(await addressAfter(2 * HOUR_MS)).toBe('');
});

test('leftovers go a batch each second, also on a site that no longer has members', async () => {
  const site = await serverWithClock({ MEMBERS: 'off' });
  const { guess } = site.context.database.prisma;
  const row = (key: number, refillsAt = 0) => ({ key: `10.0.0.${key}`, spent: 1, refillsAt });
  const spent = Array.from({ length: SWEPT_AT_ONCE + 5 }, (_, key) => row(key));
  await guess.createMany({ data: [...spent, row(255, site.clock.now() + 2 * HOUR_MS)] });
  site.clock.skip(HOUR_MS);
  await site.clock.advance(0);
  expect(await guess.count()).toBe(6);
  await pass(site, site.clock, 0);
  expect(await guess.count()).toBe(1);
});
