import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { HostClient } from '../../../src/sdk/host.js';
import { afterDrains, COME_BACK_MS } from '../../../src/server/node/drains.js';
import { recover } from '../../../src/server/node/recovery.js';
import { callCli } from '../../support/call-cli.js';
import { clientInTest, playersInTest, serverWithClock } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { startGame, ticketsFor } from '../../support/players.js';
import { describeOnNodes } from '../accounts/nodes.js';
import {
  ADMIN_TOKEN,
  admin,
  holdTournament,
  MATCH,
  newMember,
  SETTINGS,
  seekTogether,
  Visitor,
} from '../accounts/support.js';
import { callingSite } from '../push/support.js';
import { KEYS, REQUEST, SERVICE_KEYS } from '../seating/support.js';

const [MINUTE, HOUR, DAY] = [60_000, 3600_000, 86_400_000];
const drain = ({ url }, on) => admin(url)('POST /drain', { on });
const checkIn = ({ url }, { pairing, token }) =>
  new Visitor(url).ask(`POST /pairings/${pairing}/check-in`, undefined, { authorization: `Bearer ${token}` });

describeOnNodes((site) => {
  afterEach(() => site.here && drain(site.here, false));

  test('a notice reaches open pages, and is one line of text', async () => {
    const [ask, page] = [admin(site.here.url), await follow(site.there.url, ['notice'])];
    const read = () => new Visitor(site.there.url).ask('GET /notice');
    expect(await read()).toEqual({ notice: null, drainingSince: null });
    const notice = { text: '<b>Back</b> at 5', russian: 'Вернёмся в 5' };
    await ask('POST /notice', notice);
    await page.hears('notice');
    expect((await read()).notice).toEqual(notice);
    for (const text of ['', ' ', 'a\nb', 'x'.repeat(301)])
      await expect(ask('POST /notice', { text })).rejects.toThrow('malformed');
    await ask('POST /notice/clear');
    await page.hears('notice');
    expect((await read()).notice).toBeNull();
  });

  test('in a drain, players start no match in any way, and running ones finish', async () => {
    const { url } = site.there;
    const [ann, bob, guest] = [await newMember(url), await newMember(url), new Visitor(url)];
    const running = await playersInTest(url);
    await startGame(running);
    const [accepted, open] = [await ticketsFor(url), await guest.ask('POST /matches', MATCH)];
    const challenge = { ...MATCH, name: undefined, member: bob.me.number, rated: false };
    const challenged = await ann.ask('POST /challenges', challenge);
    const [found] = await seekTogether(ann, bob, { rated: false });

    const { drainingSince, matchesInPlay } = await drain(site.here, true);
    expect(matchesInPlay).toBe(1);
    expect((await drain(site.here, true)).drainingSince).toBe(drainingSince);
    await expect(checkIn(site.there, found)).rejects.toThrow('cancelled');
    await running.black.resignMatch();
    for (const refused of [
      () => guest.ask('POST /matches', MATCH),
      () => bob.ask(`POST /matches/${open.id}/join`, { name: 'Bob', invite: open.invite }),
      () => ann.ask('POST /pool', { ...MATCH, rated: false }),
      () => ann.ask('POST /challenges', challenge),
      () => bob.ask(`POST /challenges/${challenged.id}/accept`),
      () => running.black.offerRematch(),
    ])
      await expect(refused()).rejects.toMatchObject({ code: 'draining' });

    const held = async () => (await site.there.context.metrics.refusals.get()).values;
    const [white] = await Promise.all(
      [accepted.white, accepted.black].map((ticket) => clientInTest({ server: url, ...ticket })),
    );
    await vi.waitUntil(async () =>
      (await held()).some(({ labels, value }) => labels.code === 'on-hold' && value > 1),
    );
    expect((await admin(url)('GET /maintenance')).matchesInPlay).toBe(0);
    await drain(site.here, false);
    await white.until(({ state }) => state.dice.archive);
    await bob.ask(`POST /matches/${open.id}/join`, { name: 'Bob', invite: open.invite });
  });
});

test("a drain outlasts a restart and a restore, and decides no host's pairing", async () => {
  const first = await serverWithClock({ ...SETTINGS, SERVICE_KEYS });
  const hostOf = ({ url }) => new HostClient({ server: url, key: KEYS.club });
  const [kept, missed] = [await hostOf(first).pair(REQUEST), await hostOf(first).pair(REQUEST)];
  const seat = ({ id, seats }, side) => ({ pairing: id, token: seats[side].token });
  const command = async ({ url }, ...words) =>
    (await callCli(tmpdir(), ['admin', ...words, '--url', url, '--token', ADMIN_TOKEN])).stdout;
  expect(await command(first, 'drain', 'on')).toContain('has been drained since');
  expect(await command(first, 'notice', 'Back soon')).toContain('Everybody sees: Back soon');

  const [server, { clock }] = [await first.restart(), first];
  vi.spyOn(server.context.uptime, 'downtimeSince').mockReturnValue(0);
  const host = hostOf(server);
  await expect(host.pair(REQUEST)).rejects.toMatchObject({ code: 'draining' });
  clock.skip(HOUR);
  for (const side of ['white', 'black'])
    expect(await checkIn(server, seat(kept, side))).toEqual({ match: null });
  const told = await recover(server.context, server.context.modules, { history: false, sealingKey: false });
  expect(told.join()).toMatch(/is drained.*notice is shown/);

  clock.skip(1000);
  expect(await command(server, 'drain', 'off')).toContain('not drained');
  expect(await command(server, 'notice', '--clear')).toContain('No notice');
  // Black may have left since the check-in, in the belief that nobody loses by that.
  expect(await checkIn(server, seat(kept, 'white'))).toEqual({ match: null });
  expect((await checkIn(server, seat(kept, 'black'))).match).toBeTruthy();
  clock.skip(COME_BACK_MS - 1);
  expect(await checkIn(server, seat(missed, 'white'))).toEqual({ match: null });
  clock.skip(1);
  await expect(checkIn(server, seat(missed, 'white'))).rejects.toThrow('cancelled');
});

describe('a drain', () => {
  const site = callingSite();
  const { clock, pass } = site;
  const entrants = async () => [
    await newMember(site.url),
    await newMember(site.url),
    await newMember(site.url),
  ];

  test('holds up a tournament, which waits for its organiser if a player is not back', async () => {
    const { start, attend, view, organiser, path } = await holdTournament(site.url, await entrants());
    const [one, other] = await start();
    const device = await site.subscribe(other);
    await expect.poll(() => pass().then(() => device.messages)).toHaveLength(1);
    await drain(site, true);
    await pass(3 * HOUR);
    for (const player of [one, other]) expect((await attend(player, { ready: true })).next.match).toBeNull();
    await pass(HOUR);
    await drain(site, false);
    const held = { deadline: clock.now() + COME_BACK_MS, isHeldUp: true };
    expect((await view()).fixtures.find(({ call }) => call).call).toMatchObject(held);
    await expect.poll(() => pass().then(() => device.messages)).toHaveLength(2);
    await attend(one, { ready: true });
    await pass(COME_BACK_MS);
    await expect.poll(() => pass().then(view)).toMatchObject({ isPaused: true });
    const winners = async () => (await pass().then(view)).standings.filter(({ won }) => won > 0);
    expect(await winners()).toEqual([]);

    await organiser.ask(`POST ${path}/acts`, { type: 'resumed', reason: 'We go on' });
    await attend(one, { ready: true });
    await pass(5 * MINUTE);
    await expect.poll(winners).toHaveLength(1);
    await organiser.ask(`POST ${path}/acts`, { type: 'cancelled', reason: 'Enough' });
  });

  test.for([
    { through: 'a long one', lengths: [3 * HOUR] },
    { through: 'two that add up', lengths: [COME_BACK_MS - MINUTE, COME_BACK_MS - MINUTE] },
  ])('costs no match to a player who has waited for an opponent through $through', async ({ lengths }) => {
    const members = await entrants();
    const { start, attend, view, organiser, path } = await holdTournament(site.url, members, {
      format: 'knockout',
    });
    const [one] = await start();
    for (const ms of lengths) {
      await drain(site, true);
      await pass(ms);
      await drain(site, false);
    }
    const [{ id: fixture, white, black }] = (await view()).fixtures.filter(({ call }) => call);
    const winner = members[white - 1] === one ? white : black;
    await organiser.ask(`POST ${path}/acts`, {
      type: 'overruled',
      fixture,
      winner,
      reason: 'Played at a board',
    });
    const final = async () => {
      await attend(one, { ready: true });
      await pass(5 * MINUTE);
    };
    await final();
    await expect.poll(() => pass().then(view)).toMatchObject({ isPaused: true, stage: 'running' });

    await organiser.ask(`POST ${path}/acts`, { type: 'resumed', reason: 'We go on' });
    await final();
    await expect.poll(() => pass().then(view)).toMatchObject({ stage: 'finished', champion: winner });
  });

  test('lets no match of a league lapse, and its time is given back once', async () => {
    const [members, endsAt] = [await entrants(), clock.now() + 2 * DAY];
    const terms = { format: 'league', league: { endsAt } };
    const { view, organiser, path } = await holdTournament(site.url, members, terms);
    for (const step of ['check-in', 'start']) await organiser.ask(`POST ${path}/${step}`);
    const [{ id: fixture, white }] = (await view()).fixtures;
    await drain(site, true);
    onTestFinished(() => drain(site, false));
    const offer = { fixture, move: { type: 'offered' } };
    await expect(members[white - 1].ask(`POST ${path}/arrangements`, offer)).rejects.toThrow('draining');
    const from = clock.now();
    await pass(3 * DAY);
    expect(await view()).toMatchObject({ stage: 'running', league: { endsAt } });
    await drain(site, false);
    const later = endsAt + clock.now() - from;
    await pass();
    await pass(later - MINUTE - clock.now());
    expect(await view()).toMatchObject({ stage: 'running', league: { endsAt: later }, acts: { length: 1 } });
    await pass(MINUTE);
    expect((await view()).stage).toBe('finished');
  });

  test.for([
    { steps: 'paused on 2 off resumed', days: 12 },
    { steps: 'on 1 paused 1 resumed off', days: 12 },
    { steps: 'on 1 paused 1 off 1 resumed', days: 13 },
    { steps: '11 on 3 off prolonged', days: 20 },
    { steps: '11 on 3 prolonged 1 off', days: 21 },
  ])('adds only the days that a league of 10 lost, and at once: $steps', async ({ steps, days }) => {
    const [members, from] = [await entrants(), clock.now()];
    const terms = { format: 'league', league: { endsAt: from + 10 * DAY } };
    const { view, organiser, path } = await holdTournament(site.url, members, terms);
    for (const step of ['check-in', 'start']) await organiser.ask(`POST ${path}/${step}`);
    const act = (type) => ({ type, reason: 'So', ...(type === 'prolonged' && { until: from + 20 * DAY }) });
    for (const step of steps.split(' ')) {
      if (Number(step)) await pass(step * DAY);
      else if (step === 'on' || step === 'off') await drain(site, step === 'on').then(() => pass());
      else await organiser.ask(`POST ${path}/acts`, act(step));
    }
    const { endsAt } = (await view()).league;
    expect((endsAt - from) / DAY).toBeCloseTo(days, 2);
    await pass(endsAt - clock.now());
    expect(await view()).toMatchObject({ stage: 'finished', league: { endsAt } });
  });

  test('is known to hold up a match that has yet to open, until it ends', async () => {
    const terms = { breakSeconds: 600 };
    const { start, view, organiser, path } = await holdTournament(site.url, await entrants(), terms);
    const isHeldUp = async () => (await view()).fixtures.find(({ call }) => call).call.isHeldUp;
    await drain(site, true);
    await start();
    expect(await isHeldUp()).toBe(true);
    await drain(site, false);
    expect(await isHeldUp()).toBeUndefined();
    await organiser.ask(`POST ${path}/acts`, { type: 'cancelled', reason: 'Enough' });
  });
});

test('a deadline never falls in a drain, or soon after one that held the match up', () => {
  const minutes = fc.nat(60).map((count) => count * MINUTE);
  fc.assert(
    fc.property(fc.array(fc.tuple(minutes, minutes)), minutes, minutes, (spans, opensAt, wait) => {
      let now = 0;
      const drains = spans.map(([gap, length]) => {
        now += gap + length;
        return { startedAt: now - length, endedAt: now };
      });
      const { deadline, isHeldUp } = afterDrains(drains, { opensAt, deadline: opensAt + wait }, now);
      const touching = drains.filter(({ startedAt, endedAt }) => startedAt <= deadline && endedAt >= opensAt);
      expect(isHeldUp).toBe(touching.length > 0);
      expect(deadline).toBe(
        Math.max(opensAt + wait, ...touching.map(({ endedAt }) => endedAt + COME_BACK_MS)),
      );
    }),
    { seed: 1 },
  );
});
