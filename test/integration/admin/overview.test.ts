import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CONCERNS } from '../../../src/api/overview.js';
import { READ_EVERY_MS } from '../../../src/server/admin/overview/metrics.js';
import { isNearlyFull } from '../../../src/server/admin/overview/overview.js';
import { noteBackup } from '../../../src/server/backups/last-backup.js';
import { callCli } from '../../support/call-cli.js';
import { ManualClock } from '../../support/clock.js';
import { playersInTest } from '../../support/installation.js';
import { cancelledMatch, startConsole, TOKEN } from './support.js';

const HOUR = 3600_000;

test('the overview counts, warns, and gives the same as metrics that the example alerts use', async () => {
  const clock = new ManualClock();
  clock.skip(24 * HOUR - (clock.now() % (24 * HOUR)));
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'overview-'));
  onTestFinished(() => rmSync(DATA_DIR, { recursive: true }));
  const server = await startConsole({ BACKUPS_KEPT: '7', DATA_DIR }, { clock });
  onTestFinished(() => server.close());
  const { config, database, log } = server.context;
  const overview = () => server.json('/overview');
  // The disk is this machine's, however full that is.
  const concerns = async () =>
    (await overview()).attention.map(({ code }) => code).filter((code) => code !== 'disk-full');
  const scrape = async () => {
    clock.skip(READ_EVERY_MS);
    return (await fetch(`${server.url}/metrics`)).text();
  };
  expect(await overview()).toMatchObject({ playersOnline: 0, matchesToday: 0, backup: null });
  expect(await concerns()).toEqual([]);

  await cancelledMatch(server);
  const { id, tickets, white } = await playersInTest(server.url);
  await white.until(({ state }) => state.dice.archive);
  const headers = { authorization: `Bearer ${tickets.white.token}`, 'x-forwarded-for': '10.1.1.1' };
  const warn = vi.spyOn(log, 'warn');
  for (const _ of [1, 2])
    await fetch(`${server.url}/api/v1/matches/${id}/report`, { method: 'POST', headers });
  expect(warn.mock.calls).toEqual([[{ from: '127.0.0.1' }, expect.stringContaining('TRUST_PROXY')]]);
  const backup = { madeAt: clock.now() - 37 * HOUR, bytes: 5, failure: 'No room.' };
  await noteBackup(database.prisma, backup);
  await database.prisma.audit.create({ data: { match: 1, auditedAt: new Date(), verdict: 'failed' } });
  await database.prisma.delivery.create({
    data: { id: 'a', body: '', createdAt: new Date(), failure: '500' },
  });
  await server.json('/drain', { on: true });
  mkdirSync(config.PAGES_DIR, { recursive: true });
  writeFileSync(join(config.PAGES_DIR, 'rule.md'), 'Be kind');

  const metrics = await scrape();
  const facts = await overview();
  expect(facts).toMatchObject({ playersOnline: 2, matchesInPlay: 1, matchesToday: 1, reportsWaiting: 1 });
  expect(facts.databaseBytes).toBeGreaterThan(100_000);
  expect(facts.disks[0].freeBytes).toBeLessThan(facts.disks[0].bytes);
  const expected = CONCERNS.filter((code) => code !== 'disk-full' && code !== 'backups-off');
  expect(await concerns()).toEqual(expected);
  for (const line of [
    ...expected.map((about) => `attention{about="${about}"} 1`),
    'attention{about="backups-off"} 0',
    'players_online 2',
    `last_backup_timestamp_seconds ${backup.madeAt / 1000}`,
  ])
    expect(metrics).toContain(`\nfairgammon_${line}\n`);
  const rules = readFileSync('docs/prometheus-alerts.yml', 'utf8');
  for (const name of rules.match(/fairgammon_\w+/g)) expect(metrics).toContain(`# TYPE ${name} `);
  const named = [...rules.matchAll(/about=~?"(.*?)"/g)].flatMap(([, codes]) => codes.split('|'));
  expect(new Set(named)).toEqual(new Set(CONCERNS));
  expect(await callCli(tmpdir(), ['admin', 'overview', '--url', server.url, '--token', TOKEN])).toMatchObject(
    {
      status: 1,
      stdout: expect.stringMatching(/Players online: 2.*No room.*37 hours.*rule\.md/s),
    },
  );

  const away = vi.spyOn(database.prisma, '$queryRaw').mockRejectedValue(new Error('away'));
  expect(await scrape()).toMatch(/fairgammon_players_online NaN/i);
  away.mockRestore();
  clock.skip(24 * HOUR);
  expect(await overview()).toMatchObject({ playersOnline: 0, matchesInPlay: 0, matchesToday: 0 });
  expect(await concerns()).not.toContain('untrusted-proxy');
});

test.each([
  [5, 0.9, true],
  [5, 1.1, false],
  [40, 3.9, true],
  [40, 4.1, false],
  [2000, 19, true],
  [2000, 21, false],
])('a disk of %d GB with %d free is nearly full: %s', (size, free, isFull) => {
  expect(isNearlyFull({ bytes: size * 1e9, freeBytes: free * 1e9 })).toBe(isFull);
});
