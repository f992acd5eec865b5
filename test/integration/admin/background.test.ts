import { expect, test } from 'vitest';
import { createMatch } from '../../../src/entry/client.js';
import { makeKeyText, parseKeyText } from '../../../src/server/keys/key-file.js';
import { nextSigningKey } from '../../../src/server/keys/rotation.js';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../support/database.js';
import { databaseInTest, newKeys } from '../../support/installation.js';
import { cancelledMatch, startConsole } from './support.js';

const OFTEN = { AUDIT_SECONDS: '0.05' };
const verdictsAt = async (server) =>
  (await server.json('/matches')).matches.map(({ audit }) => audit?.verdict);

test('finished matches are audited unasked, again a day later, and across a change of keys', async () => {
  const database = await databaseInTest();
  const SEALING_KEY = makeKeyText();
  const rotatedKeys = () => ({
    SEALING_KEY,
    SIGNING_KEY: makeKeyText(nextSigningKey(parseKeyText(SEALING_KEY, ''))),
  });
  const during = async (settings, work) => {
    const server = await startConsole({ ...rotatedKeys(), ...settings }, { database });
    await work(server).finally(server.close);
  };
  let firstKey = '';

  await during({}, async (server) => {
    firstKey = server.context.signer.id;
    await cancelledMatch(server);
    expect(await verdictsAt(server)).toEqual([undefined]);
  });
  await during(OFTEN, async (server) => {
    await expect.poll(() => verdictsAt(server)).toEqual(['consistent']);
    await cancelledMatch(server);
    await expect.poll(() => verdictsAt(server)).toEqual(['consistent', 'consistent']);
    await server.sql(`UPDATE matches SET white_name = 'Eve' WHERE number = 2`);
    await expect
      .poll(async () => {
        await server.sql(`UPDATE settings SET value = 'v1 0 0' WHERE name = 'background-audit-patrol'`);
        return verdictsAt(server);
      })
      .toEqual(['failed', 'consistent']);
  });
  // With its voucher gone, only the operator can vouch for the first key.
  await database.prisma.setting.deleteMany({ where: { name: { endsWith: firstKey } } });
  const codeOf = async (server) => (await server.json('/matches/1')).match.audit.finding?.code;
  await during({}, async (server) => expect(await codeOf(server)).toBe('foreign-key'));
  await during({ AUDIT_TRUSTED_KEYS: firstKey }, async (server) =>
    expect(await codeOf(server)).toBeUndefined(),
  );
});

test('the daily pass leaves a match in play alone, but not a finished one that is marked as playing', async (context) => {
  const server = await startConsole(OFTEN);
  context.onTestFinished(server.close);
  await createMatch(server.url, { name: 'Ann', variant: 'backgammon', length: 1 });
  await cancelledMatch(server);
  await expect.poll(() => verdictsAt(server)).toEqual(['consistent', undefined]);
  await server.sql(`UPDATE matches SET state = 'playing' WHERE number = 2`);
  await server.sql(`UPDATE matches SET white_name = 'Eve' WHERE number = 1`);
  await expect
    .poll(async () => {
      await server.sql(`UPDATE settings SET value = 'v1 0 0' WHERE name = 'background-audit-patrol'`);
      return verdictsAt(server);
    })
    .toEqual(['failed', undefined]);
});

test('of two nodes one audits, and the other takes over when it stops @postgres', async (context) => {
  const DATABASE_URL = await testDatabaseUrl();
  context.skip(!DATABASE_URL, NEEDS_POSTGRES);
  const settings = { DATABASE_URL, ...newKeys(), ...OFTEN };
  const nodes = [await startConsole(settings), await startConsole(settings)];
  context.onTestFinished(() => Promise.all(nodes.map((node) => node.close())));
  await expect.poll(() => nodes.map(({ context }) => context.uptime.otherNodes.length)).toEqual([1, 1]);

  // The cursor says who follows the endings. A count of audits would not: the patrol may be the other node's.
  const inCharge = async () =>
    (await nodes[0].sql(`SELECT node FROM cursors WHERE follower = 'audit'`))[0]?.node;
  const holders = new Set();
  for (const [index, node] of [...nodes, ...nodes].entries()) {
    await cancelledMatch(node);
    await expect.poll(() => verdictsAt(nodes[0])).toEqual(Array(index + 1).fill('consistent'));
    await expect.poll(inCharge).toEqual(expect.any(String));
    holders.add(await inCharge());
  }
  expect(holders.size).toBe(1);

  const [busy, idle] = holders.has(nodes[0].context.uptime.node) ? nodes : nodes.toReversed();
  await busy.close();
  await cancelledMatch(idle);
  await expect.poll(async () => (await verdictsAt(idle))[0]).toBe('consistent');
});
