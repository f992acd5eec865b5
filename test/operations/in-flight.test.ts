// What each release left waiting or running, made by scripts/make-in-flight-fixture.ts. A fixture never changes.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { joinMatch } from '../../src/entry/client.js';
import { checkIn, HostClient } from '../../src/sdk/host.js';
import { openDatabase } from '../../src/server/db/database.js';
import { Visitor } from '../integration/accounts/support.js';
import { startConsole } from '../integration/admin/support.js';
import { scratchDirectory } from '../integration/db/support/databases.js';
import { callCli } from '../support/call-cli.js';
import { ManualClock } from '../support/clock.js';
import { clientInTest } from '../support/installation.js';
import { playOut } from '../support/players.js';

const HOUR_MS = 3600_000;

async function startReceiver() {
  const results = [];
  const server = createServer(async (request, response) => {
    results.push((await json(request)).data);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { results, url: `http://127.0.0.1:${server.address().port}` };
}

/** Restores a release's backup, and starts today's server on it so long after it was made. */
async function upgrade(version, afterMs) {
  const pathOf = (file) => join(import.meta.dirname, '../fixtures', version, 'in-flight', file);
  const made = JSON.parse(readFileSync(pathOf('made.json')));
  const receipts = JSON.parse(gunzipSync(readFileSync(pathOf('receipts.json.gz'))));
  const [home, clock, receiver] = [scratchDirectory(), new ManualClock(), await startReceiver()];
  const key = existsSync(pathOf('sealing.key')) ? ['--sealing-key', pathOf('sealing.key')] : [];
  expect((await callCli(home, ['restore', pathOf('backup.gz'), '--current', ...key])).stderr).toBe('');
  clock.skip(made.at + afterMs - clock.now());
  const settings = {
    ...{ KEYS_DIR: join(home, 'data', 'keys'), SIGNING_KEY: '', SEALING_KEY: '' },
    ...(made.host && { SERVICE_KEYS: `club:${made.host.serviceKey}` }),
    ...{ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: `whsec_${btoa('the secret of the receiver')}` },
  };
  const database = await openDatabase({ dataDir: join(home, 'data') });
  const site = await startConsole(settings, { clock, database });
  onTestFinished(site.close);

  const connect = (id, token) => {
    const saved = receipts[token]?.match === id ? receipts[token] : undefined;
    return clientInTest({
      server: site.url,
      id,
      token,
      store: { load: async () => saved, save: async () => {} },
    });
  };
  return {
    ...site,
    made,
    receiver,
    connect,
    async play(id, tokens) {
      const players = { white: await connect(id, tokens.white), black: await connect(id, tokens.black) };
      await playOut(players, 1, { doubles: 0 });
      expect(players.white.view.state.outcome.reason).toBe('score');
    },
    async start(pairing, tokens) {
      await checkIn({ server: site.url, pairing, token: tokens.white });
      return checkIn({ server: site.url, pairing, token: tokens.black });
    },
    /** Polls, and lets the server's background work go on meanwhile. */
    soon: (read) => expect.poll(() => clock.advance(1000).then(read)),
  };
}

async function finishInvitations({ url, made, play }) {
  const [unlisted, listed] = made.invitations;
  const join = ({ id }, invite) => joinMatch(url, id, { name: 'Guest', invite });
  await expect(join(unlisted)).rejects.toMatchObject({ code: 'wrong-invite' });
  await play(unlisted.id, { white: unlisted.token, black: (await join(unlisted, unlisted.invite)).token });
  await play(listed.id, { white: listed.token, black: (await join(listed)).token });
}

async function finishHosts({ url, made, receiver, play, connect, start, soon }) {
  const { serviceKey, waiting, running, undelivered } = made.host;
  await play(
    (await new HostClient({ server: url, key: serviceKey }).pairing(running.pairing)).match,
    running,
  );
  // Backing out of a host's match loses it, as it did in the release.
  await (await connect(await start(waiting.pairing, waiting), waiting.black)).resignMatch();
  const delivered = () => Object.fromEntries(receiver.results.map((result) => [result.pairing, result]));
  await soon(delivered).toMatchObject({
    [undelivered]: { reason: 'cancelled' },
    [running.pairing]: { reason: 'score' },
    [waiting.pairing]: { reason: 'walkover', winner: 'white' },
  });
}

async function finishMembers({ url, made: { pool, challenges }, play, start }) {
  const [ann, bob] = [new Visitor(url), new Visitor(url)];
  await Promise.all([ann.signIn('Ann'), bob.signIn('Bob')]);
  const meet = async (white, black) => {
    const tokens = { white: white.token, black: black.token };
    await play(await start(white.pairing, tokens), tokens);
  };

  const { seeker, ...paired } = pool;
  expect((await new Visitor(url).ask('POST /pool', seeker)).found).toEqual(paired);
  await meet((await ann.ask('POST /pool', { variant: 'backgammon', length: 1 })).found, paired);

  const seatOf = async (member) =>
    (await member.ask('GET /challenges')).challenges.find(({ found }) => found).found;
  await meet(await seatOf(bob), await seatOf(ann));
  const { found } = await bob.ask(`POST /challenges/${challenges.open}/accept`);
  await meet(await seatOf(ann), found);
}

async function finishTournament({ url, made, play, soon }) {
  const { id, tokens } = made.tournament;
  const guest = new Visitor(url);
  const view = () => guest.ask(`GET /tournaments/${id}`);
  const attend = async (entrant) =>
    (await guest.ask(`POST /tournaments/${id}/attend`, { token: tokens[entrant - 1] })).next;
  for (const index of (await view()).fixtures.keys()) {
    await soon(async () => (await view()).fixtures[index].call).toBeTruthy();
    const fixture = (await view()).fixtures[index];
    const [white, black] = [await attend(fixture.white), await attend(fixture.black)];
    await play(black.match, { white: white.token, black: black.token });
  }
  await soon(async () => (await view()).stage).toBe('finished');
}

async function expectAudited({ audit, sql, soon }, audited) {
  await soon(() => sql(`SELECT owner, state FROM pairings WHERE state <> 'ended'`)).toEqual([]);
  expect((await audit()).at(-1)).toEqual({ type: 'end', audited, failed: 0, unaccounted: 0 });
}

test('the invitations that v1 left waiting are played out an hour later', async () => {
  const site = await upgrade('v1', HOUR_MS);
  await finishInvitations(site);
  await expectAudited(site, 2);
});

test('invitations are also played out on a machine whose clock is an hour behind', async () => {
  await finishInvitations(await upgrade('v3', -HOUR_MS));
});

test.each(['v2', 'v3', 'v4'])(
  'all that %s left waiting or running is played out two hours later',
  async (version) => {
    const site = await upgrade(version, 2 * HOUR_MS);
    expect((await site.json('/matches?ending=walkover')).matches).toMatchObject([
      { id: site.made.resigned, winner: 'white' },
    ]);
    expect(await (await site.request('/export?ending=walkover')).text()).toContain('"white","walkover"');
    for (const finish of [finishMembers, finishInvitations, finishHosts, finishTournament])
      await finish(site);
    await expectAudited(site, 11);
  },
);
