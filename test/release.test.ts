// Programs written against the release keep working. When this fails, mend the code: the release never changes.
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import * as currentSdk from '../src/client/index.js';
import { verify } from '../src/verify/index.js';
import { filesOf } from './support/evidence.js';
import { released, startReleasedServer } from './support/release.js';
import { startTestServer } from './support/server.js';
import { randomStrategy } from './support/simulation.js';

const sdks = { released: await released('client/index'), current: currentSdk };
const verifiers = [(await released('verify/index')).verify, verify];
const servers = { released: await startReleasedServer(), current: await startTestServer() };
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

async function connect(sdk, options) {
  const client = await sdk.MatchClient.connect(options);
  onTestFinished(() => client.close());
  return client;
}

describe.each([
  { server: 'current', white: 'released', black: 'current', spectator: 'released', variant: 'backgammon' },
  { server: 'current', white: 'current', black: 'released', spectator: 'current', variant: 'long-nardy' },
  { server: 'current', white: 'current', black: 'current', spectator: 'released', variant: 'backgammon' },
  { server: 'released', white: 'current', black: 'released', spectator: 'current', variant: 'backgammon' },
  { server: 'released', white: 'released', black: 'current', spectator: 'current', variant: 'long-nardy' },
])('$server server, $white white, $black black, $spectator spectator', (cast) => {
  test.each(['classic', 'mixed', 'live'])('a match under %s is proved by both verifiers', async (dice) => {
    const server = servers[cast.server].url;
    const [host, guest, watcher] = [cast.white, cast.black, cast.spectator].map((name) => sdks[name]);
    const ticket = await host.createMatch(server, { name: 'Ann', variant: cast.variant, length: 1, dice });
    const { id, invite } = ticket;
    const white = await connect(host, { server, ...ticket });
    const black = await connect(guest, {
      server,
      ...(await guest.joinMatch(server, id, { name: 'Bob', invite })),
    });
    const spectator = await connect(watcher, { server, id });

    const views = await Promise.all([
      host.autoplay(white, randomStrategy(1)),
      guest.autoplay(black, randomStrategy(2)),
      spectator.finished(),
    ]);

    const { events } = JSON.parse(await watcher.getMatchFile(server, id, 'record'));
    for (const view of views) expect(view).toMatchObject({ events, state: { outcome: { reason: 'score' } } });
    expect(await sdks.released.getMatch(server, id)).toMatchObject({ state: 'ended' });
    const files = await filesOf(server, white, black);
    for (const check of verifiers) expect((await check({ files })).verdict).toBe('proved');
  });
});

test.each(['rules', 'dice', 'verify', 'client'])('fairgammon/%s exports all that it did', async (entry) => {
  const today = Object.keys(await import(`../src/${entry}/index.ts`));
  expect(today).toEqual(expect.arrayContaining(Object.keys(await released(`${entry}/index`))));
});

test('the released SDK reads what the site says of itself', async () => {
  const { url } = servers.current;
  await currentSdk.createMatch(url, { name: 'Ann', variant: 'backgammon', length: 1, listed: true });
  expect(await sdks.released.getSite(url)).toHaveProperty('name');
  expect(await sdks.released.getPublicKeys(url)).toEqual(await currentSdk.getPublicKeys(url));
  expect(await sdks.released.listMatches(url)).toHaveLength(1);
});
