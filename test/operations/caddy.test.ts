import { expect, test } from 'vitest';
import { postgresUrl, scratchDirectory } from '../integration/db/support/databases.js';
import { caddyBefore } from '../support/daemons.js';
import { reportOn } from '../support/evidence.js';
import { newKeys, playersInTest, processInTest } from '../support/installation.js';
import { playOut, startGame } from '../support/players.js';
import { metric } from '../support/processes.js';

test('behind Caddy, a node that hangs loses its traffic, and its match ends on the other @postgres', async (context) => {
  const settings = { ...newKeys(), DATABASE_URL: await postgresUrl(context), TRUST_PROXY: 'loopback' };
  const nodes = await Promise.all([1, 2].map(() => processInTest(scratchDirectory(), settings)));
  const site = await caddyBefore(
    context,
    nodes.map(({ url }) => url),
  );
  expect((await fetch(`${site}/metrics`)).status).toBe(404);
  const players = await playersInTest(site);
  await startGame(players);

  const hasPlayer = (await metric(nodes[0].url, 'fairgammon_sockets')) > 0;
  nodes[hasPlayer ? 0 : 1].hang();
  await playOut(players);

  // Caddy picks a node at random, so half of these would wait for ever on one that it still trusted.
  const answers = await Promise.all(Array.from({ length: 30 }, () => fetch(`${site}/api/v1/keys`)));
  expect(answers.filter(({ ok }) => !ok)).toEqual([]);
  expect(players.white.view.state.result).toMatchObject({ reason: 'score' });
  expect(await reportOn(site, players)).toMatchObject({ verdict: 'proved' });
});
