import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { CLUB_LIMITS } from '../../../src/api/clubs.js';
import { SharedAnswers } from '../../../src/server/http/shared-answers.js';
import { recover } from '../../../src/server/node/recovery.js';
import { callCli } from '../../support/call-cli.js';
import { ManualClock } from '../../support/clock.js';
import { follow } from '../../support/news.js';
import { startTestServer } from '../../support/server.js';
import { ADMIN_TOKEN, admin, newMember, PASSWORD, SETTINGS, signUp, Visitor } from '../accounts/support.js';
import { DAY_MS, draw, EVENING, finish, foundClub, newOrganiser } from './support.js';

const clock = new ManualClock();
let server, url, guest, owner, heir, ann, bob, cat;

beforeAll(async () => {
  // A Monday. London's summer time begins on the Sunday after it.
  clock.skip(Date.parse('2040-03-19T12:00Z') - clock.now());
  server = await startTestServer(
    { ...SETTINGS, REQUESTS_PER_MINUTE: '100000', AUDIT_SECONDS: '0' },
    { clock },
  );
  ({ url } = server);
  guest = new Visitor(url);
  [ann, bob, cat] = [await signUp(url, 'Ann'), await signUp(url, 'Bob'), await signUp(url, 'Cat')];
  [owner, heir] = [await newOrganiser(url), await newOrganiser(url)];
});
afterEach(async () => {
  for (const { id } of (await admin(url)('GET /clubs')).clubs)
    await admin(url)(`POST /clubs/${id}/delete`, { reason: 'Done' });
  await wake();
});
afterAll(() => server.close());

/** Moves the clock as if the server had been down meanwhile, and lets it do what is due. */
async function wake(at = clock.now()) {
  clock.skip(at - clock.now());
  for (let turn = 0; turn < 2; turn++) {
    await clock.advance(1000);
    await server.context.jobs.idle();
  }
}

const stageOf = async (event) => (await guest.ask(`GET /tournaments/${event}`)).stage;
const cancel = (by, event) =>
  by.ask(`POST /tournaments/${event}/acts`, { type: 'cancelled', reason: 'No room' });
const erase = (member) => member.ask('POST /me/deletion', { password: PASSWORD });
const linesOf = ({ rows }) =>
  rows.map((row) => [row.place, row.name, row.points, row.won, row.events].join(' '));
const startsOf = ({ events }) =>
  events
    .toReversed()
    .map(({ startsAt, stage }) => `${new Date(startsAt).toISOString().slice(5, 16)} ${stage}`);

describe('a weekly event', () => {
  test('keeps its local time, skips the weeks of an outage, and stops when nobody comes', async () => {
    const club = await foundClub(owner);
    const terms = { startsAt: Date.parse('2040-03-20T19:00Z'), lengths: [3, 5], weekly: true };
    const first = await club.hold(terms);
    await expect(club.hold(terms)).rejects.toThrow('already has an event');
    await owner.ask(`POST ${club.path}/events/${first}/weekly`);
    await wake();
    expect(startsOf(await club.view())).toEqual(['03-20T19:00 entries']);

    await wake(terms.startsAt);
    const view = await club.view();
    expect(startsOf(view)).toEqual(['03-20T19:00 check-in', '03-27T18:00 entries']);
    const [before, after] = await Promise.all(
      [first, view.events[0].id].map((id) => guest.ask(`GET /tournaments/${id}`)),
    );
    expect(after.terms).toEqual({ ...before.terms, startsAt: Date.parse('2040-03-27T18:00Z') });
    expect(after.commitment).not.toBe(before.commitment);

    await wake(Date.parse('2040-04-11T20:00Z'));
    expect(startsOf(await club.view())).toEqual([
      '03-20T19:00 cancelled',
      '03-27T18:00 cancelled',
      '04-17T18:00 entries',
    ]);

    for (const day of ['04-19', '04-26', '05-03']) await wake(Date.parse(`2040-${day}T12:00Z`));
    const stopped = await club.view();
    expect(stopped.weeklies).toMatchObject([{ stoppedFor: 'nobody-came' }]);
    expect(stopped.events.map(({ stage }) => stage)).toEqual(Array(5).fill('cancelled'));

    await owner.ask(`POST ${club.path}/events/${first}/weekly`);
    await wake();
    expect(startsOf(await club.view()).at(-1)).toBe('05-08T18:00 entries');
    expect((await club.view()).weeklies).toMatchObject([{ stoppedFor: null }]);
    await owner.ask(`DELETE ${club.path}/weeklies/${first}`);
    await wake(Date.parse('2040-05-08T18:30Z'));
    expect((await club.view()).events).toHaveLength(6);
  });

  test('needs a set start, and then nothing is made', async () => {
    const club = await foundClub(owner);
    await expect(club.hold({ weekly: true, listed: true, name: 'Never' })).rejects.toThrow('set start');
    expect((await club.view()).events).toEqual([]);
    expect((await guest.ask('GET /tournaments')).tournaments).toEqual([]);
  });
});

test('the link from the command line makes one organiser, once, within its week', async () => {
  const invite = async () => {
    const { stdout } = await callCli('.', [
      'admin',
      '--url',
      url,
      '--token',
      ADMIN_TOKEN,
      'invite-organiser',
    ]);
    return { invite: /\/clubs\/new#signup=(\S+)/.exec(stdout)[1] };
  };
  const [link, late, first] = [await invite(), await invite(), await newMember(url)];
  await expect(foundClub(first)).rejects.toThrow('An admin must first allow');
  await expect(guest.ask('POST /me/organiser', link)).rejects.toThrow('unauthorized');
  for (const _tap of [1, 2]) await first.ask('POST /me/organiser', link);
  await expect(ann.ask('POST /me/organiser', link)).rejects.toThrow('has been used');
  expect((await foundClub(first)).id).toBe((await foundClub(first)).id);
  await wake(clock.now() + CLUB_LIMITS.organiserInviteDays * DAY_MS);
  await expect(ann.ask('POST /me/organiser', late)).rejects.toThrow('has run out');
});

describe('membership', () => {
  test('a private club shows only to its members, and to the invitation', async () => {
    const club = await foundClub(owner, [], { description: '<b>Hi</b>\r\nall', rules: '=1+1' });
    const [unlisted, listed] = [await club.hold(), await club.hold({ listed: true })];
    for (const route of ['', '/seasons/1', '/seasons/1/table.csv'])
      for (const visitor of [guest, ann])
        await expect(visitor.ask(`GET ${club.path}${route}`)).rejects.toThrow('no such club');
    expect(await ann.ask(`GET /tournaments/${listed}/club`)).toEqual({ club: null, mayRun: false });
    expect(await guest.ask(`POST ${club.path}/preview`, { invite: club.invite })).toEqual({
      ...{ id: club.id, name: 'Kings', description: '<b>Hi</b>\nall', rules: '=1+1', memberCount: 1 },
      organisers: [{ number: owner.me.number, name: owner.me.name, role: 'owner' }],
    });

    const news = await follow(url, [`club:${club.id}`, `event:${listed}`]);
    await Promise.all([club.join(ann), club.join(ann)]);
    await news.hears(`club:${club.id}`);
    await cancel(owner, listed);
    await news.hears(`event:${listed}`);
    const seen = await club.view(ann);
    expect(seen).toMatchObject({ role: 'member', invite: null, memberCount: 2, members: [{ name: 'Ann' }] });
    expect(seen.events.map(({ id }) => id)).toEqual([listed, unlisted]);
    expect((await ann.ask(`GET /tournaments/${listed}/club`)).club).toEqual({ id: club.id, name: 'Kings' });

    await owner.ask(`POST ${club.path}`, { isPublic: true });
    expect(await club.view(guest)).toMatchObject({
      rules: '=1+1',
      invite: null,
      members: [],
      events: [{ id: listed }],
    });
    expect((await guest.ask('GET /clubs')).clubs).toEqual([{ id: club.id, name: 'Kings', role: null }]);
    await owner.ask(`DELETE ${club.path}`);
    await wake();
    expect(await stageOf(unlisted)).toBe('cancelled');
  });

  test('a removed member stays out until they are let back, and a replaced link is dead', async () => {
    const club = await foundClub(owner, [ann]);
    await club.appoint(ann, 'removed');
    await ann.ask(`POST ${club.path}/leave`);
    await expect(club.join(ann)).rejects.toThrow('You were removed');
    await owner.ask(`DELETE ${club.path}/removed/${ann.me.number}`);
    await club.join(ann);
    await owner.ask(`POST ${club.path}/invitation`);
    await expect(club.join(bob)).rejects.toThrow('wrong-invite');
    await bob.ask(`POST ${club.path}/join`, { invite: (await club.view()).invite });
  });

  test('co-organisers run every event for as long as they are appointed, and only the owner appoints', async () => {
    const club = await foundClub(owner, [ann, bob]);
    const ofOwner = await club.hold();
    await expect(club.hold({}, ann)).rejects.toThrow('organisers');
    await expect(cancel(ann, ofOwner)).rejects.toThrow('forbidden');
    await club.appoint(ann, 'organiser');
    expect((await ann.ask(`GET /tournaments/${ofOwner}/club`)).mayRun).toBe(true);
    await cancel(ann, ofOwner);
    const ofAnn = await club.hold({}, ann);
    await expect(club.appoint(bob, 'organiser', ann)).rejects.toThrow('owner');
    await expect(club.appoint(owner, 'removed', ann)).rejects.toThrow('owner');
    await expect(ann.ask(`POST ${club.path}`, { name: 'Mine' })).rejects.toThrow('owner');
    await expect(ann.ask(`DELETE ${club.path}`)).rejects.toThrow('owner');
    await club.appoint(bob, 'removed', ann);
    await club.appoint(ann, 'member');
    await expect(cancel(ann, ofAnn)).rejects.toThrow('forbidden');
    await cancel(owner, ofAnn);
  });

  test('the owner leaves only after handing over to one who may organise', async () => {
    const club = await foundClub(owner, [ann, heir]);
    await expect(owner.ask(`POST ${club.path}/leave`)).rejects.toThrow('hand the club over');
    await expect(club.appoint(ann, 'owner')).rejects.toThrow('allow the new owner');
    for (const _tap of [1, 2]) await club.appoint(heir, 'owner');
    await owner.ask(`POST ${club.path}/leave`);
    expect((await club.view(ann)).organisers).toMatchObject([{ name: heir.me.name, role: 'owner' }]);
  });
});

test('a table that visitors share hides the unlisted events, even if one of them joins while it waits', async () => {
  const club = await foundClub(owner, [bob, cat], { isPublic: true });
  const event = await club.hold();
  await draw(owner, event, [owner, bob, cat]);
  await finish(owner, event);
  expect((await club.table()).events).toHaveLength(1);

  const asked = vi.spyOn(SharedAnswers.prototype, 'answer');
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  void server.context.fairQueue.run('somebody', () => held);
  const tables = [];
  for (const visitor of [guest, ann, guest]) {
    tables.push(club.table(1, visitor));
    await expect.poll(() => asked.mock.calls.length).toBe(tables.length);
  }
  asked.mockRestore();
  await club.join(ann).finally(release);
  expect((await tables[2]).events).toEqual([]);
});

test('the table adds up the events, follows a correction, and is fixed when its season closes', async () => {
  const dan = await signUp(url, 'Dan');
  const club = await foundClub(owner, [ann, bob, dan]);
  const play = async (players, terms = {}) => {
    const event = await club.hold(terms);
    await draw(owner, event, players);
    await finish(owner, event);
    return event;
  };
  await play([ann, guest, bob, dan], { name: '=Cup' });
  const knockout = await play([bob, ann, dan], { format: 'knockout', name: 'Final' });
  const friendly = await play([cat, ann, bob]);
  await owner.ask(`POST ${club.path}/events/${friendly}`, { counts: false });

  // The manual's rule, on the published standings.
  const recomputed = async () => {
    const totals = {};
    for (const { id } of (await club.table()).events.filter(({ counts }) => counts)) {
      const csv = await (await guest.send(`GET /tournaments/${id}/standings.csv`)).text();
      const rows = parse(csv, { bom: true, columns: true });
      for (const { member, place } of rows.filter(({ member }) => member))
        totals[member] = (totals[member] ?? 0) + 1 + rows.filter((other) => +other.place > +place).length;
    }
    return totals;
  };
  const shown = async () =>
    Object.fromEntries((await club.table()).rows.map((row) => [row.member, row.points]));
  const before = await shown();
  expect(before).toEqual(await recomputed());
  expect(before[bob.me.number]).toBe(2 + 3);

  const final = (await guest.ask(`GET /tournaments/${knockout}`)).fixtures.at(-1);
  const correct = (winner) =>
    owner.ask(`POST /tournaments/${knockout}/acts`, {
      type: 'overruled',
      fixture: final.id,
      winner,
      reason: 'Misread',
    });
  await correct(Math.max(final.white, final.black));
  expect(await shown()).toEqual(await recomputed());
  expect((await shown())[bob.me.number]).toBe(2 + 2);

  const csv = parse(await (await ann.send(`GET ${club.path}/seasons/1/table.csv`)).text(), { bom: true });
  expect(csv[0].slice(6).map((heading) => heading.slice(11))).toEqual(['=Cup', 'Final']);
  for (const row of csv.slice(1)) expect(+row[6] + +row[7]).toBe(+row[3]);

  const unfinished = await club.hold();
  await draw(owner, unfinished, [cat, bob, ann]);
  await expect(owner.ask(`POST ${club.path}/seasons`, { name: 'Autumn' })).rejects.toThrow(
    'Close the present',
  );
  for (const _tap of [1, 2]) await owner.ask(`POST ${club.path}/seasons/1/close`);
  const closed = linesOf(await club.table());
  await correct(1);
  await expect(owner.ask(`POST ${club.path}/events/${friendly}`, { counts: true })).rejects.toThrow(
    'closed season',
  );
  for (const _tap of [1, 2]) await owner.ask(`POST ${club.path}/seasons`, { name: 'Autumn' });
  await finish(owner, unfinished);
  expect(linesOf(await club.table(2))).toEqual(['1 Cat 3 2 1', '2 Bob 2 1 1', '3 Ann 1 0 1']);
  expect(linesOf(await club.table())).toEqual(closed);

  const data = await dan.ask('GET /me/data');
  expect(data.clubs).toMatchObject([{ id: club.id, name: 'Kings', role: 'member' }]);
  expect(data.clubScores).toHaveLength(2);
  await erase(dan);
  expect(linesOf(await club.table())).toEqual(closed.map((line) => line.replace('Dan', '…')));
  expect(JSON.stringify(await club.view())).not.toContain('Dan');
});

test('a league counts by its divisions, gives nothing for a default, and has its next season in the club', async () => {
  const club = await foundClub(owner, [ann]);
  await club.appoint(ann, 'organiser');
  const terms = { format: 'league', league: { endsAt: clock.now() + 30 * DAY_MS, divisions: 2 } };
  await expect(club.hold({ ...terms, startsAt: clock.now() + DAY_MS, weekly: true })).rejects.toThrow(
    'a league cannot',
  );
  const league = await club.hold(terms);
  await draw(owner, league, [ann, bob, guest, guest, cat, owner], [1, 2, 3, 4, 5, 6]);
  await owner.ask(`POST /tournaments/${league}/acts`, { type: 'removed', entrant: 6, reason: 'Away' });
  await finish(owner, league);
  expect(linesOf(await club.table())).toEqual(['1 Ann 6 2 1', '2 Bob 5 1 1', '3 Cat 2 0 1']);
  const after = { ...EVENING, ...terms, league: { ...terms.league, previous: league } };
  await expect(owner.ask('POST /tournaments', after)).rejects.toThrow("That league is a club's");
  await expect((await foundClub(owner, [], { name: 'Queens' })).hold(after)).rejects.toThrow('another club');
  const next = await club.hold(after, ann);
  expect((await guest.ask(`GET /tournaments/${league}`)).league.next).toBe(next);
});

describe('when organisers go', () => {
  test('a co-organiser inherits, and the last one takes the coming events along', async () => {
    const [owner, second, last] = [await newOrganiser(url), await newMember(url), await newMember(url)];
    const allowed = await newOrganiser(url);
    const club = await foundClub(owner, [second, allowed, last], { name: 'Heirs' });
    for (const member of [second, allowed]) await club.appoint(member, 'organiser');
    const [coming, running] = [await club.hold(), await club.hold()];
    await draw(owner, running, [ann, bob, cat]);
    await erase(owner);
    expect(await club.view(allowed)).toMatchObject({ role: 'owner', isActive: true });
    await erase(allowed);
    await wake();
    expect(await club.view(second)).toMatchObject({ role: 'owner', isActive: false });
    expect(await stageOf(coming)).toBe('entries');
    await expect(club.hold({}, second)).rejects.toThrow('no new events');

    await second.ask(`POST /tournaments/${running}/acts`, { type: 'paused', reason: 'Tea' });
    await erase(second);
    await wake();
    expect(await stageOf(coming)).toBe('cancelled');
    expect(await guest.ask(`GET /tournaments/${running}`)).toMatchObject({
      stage: 'running',
      isPaused: false,
    });
    expect((await club.view(last)).organisers).toEqual([]);
    await erase(last);
    expect((await admin(url)('GET /clubs?q=Heirs')).clubs).toEqual([]);
  });

  test('a suspended owner holds up the weekly event until an admin names another', async () => {
    const club = await foundClub(owner, [ann]);
    await club.hold({ startsAt: clock.now() + 60_000, weekly: true });
    await admin(url)(`POST /members/${owner.me.number}`, { suspended: true, reason: 'Abuse' });
    await expect(owner.ask(`POST ${club.path}`, { name: 'Rude' })).rejects.toThrow('suspended');
    await wake(clock.now() + 60_000);
    expect((await club.view(ann)).events).toHaveLength(1);
    await admin(url)(`POST ${club.path}`, { owner: heir.me.number, reason: 'Takes over' });
    await wake(clock.now() + 3600_000);
    const { events } = await club.view(heir);
    expect(events).toHaveLength(2);
    expect((await guest.ask(`GET /tournaments/${events[0].id}`)).organiser.name).toBe(heir.me.name);
    await admin(url)(`POST /members/${owner.me.number}`, { suspended: false, reason: 'Served' });
  });
});

test('an admin finds, suspends and deletes a club, and the access log says so', async () => {
  const club = await foundClub(owner, [ann], { name: '100% rude', description: 'Abuse', isPublic: true });
  const [coming, paused] = [await club.hold(), await club.hold()];
  await draw(owner, paused, [guest, guest, guest]);
  await owner.ask(`POST /tournaments/${paused}/acts`, { type: 'paused', reason: 'Until next week' });
  expect((await admin(url)('GET /clubs?q=%25')).clubs).toMatchObject([{ id: club.id, description: 'Abuse' }]);
  await expect(owner.ask(`POST /admin${club.path}/delete`, { reason: 'x' })).rejects.toThrow('unauthorized');
  await admin(url)(`POST ${club.path}`, { suspended: true, reason: 'Insults' });
  await wake();
  expect(await stageOf(coming)).toBe('cancelled');
  expect(await club.view(ann)).toMatchObject({ suspendedFor: 'Insults', description: '' });
  expect((await guest.ask('GET /clubs')).clubs).toEqual([]);
  await expect(club.view(guest)).rejects.toThrow('no such club');
  await expect(club.join(bob)).rejects.toThrow('suspended this club');
  await expect(club.hold()).rejects.toThrow('suspended this club');

  await admin(url)(`POST ${club.path}`, { suspended: false, reason: 'Mended' });
  await club.join(bob);
  await admin(url)(`POST ${club.path}/delete`, { reason: 'Again' });
  await expect(club.view()).rejects.toThrow('no such club');
  await wake();
  expect((await guest.ask(`GET /tournaments/${paused}`)).isPaused).toBe(true);
  expect(JSON.stringify(await admin(url)('GET /access-log?action=delete-club'))).toContain('Again');
});

test('bad input and the limits are refused with their cause', async () => {
  for (const [details, cause] of [
    [{ name: '\u200b' }, 'visible character'],
    [{ name: 'a\nb' }, 'one line'],
    [{ rules: 'a\0b' }, 'printable'],
    [{ description: 'a\u202eb' }, 'printable'],
    [{ rules: 'x'.repeat(CLUB_LIMITS.rulesLength + 1) }, 'rules'],
    [{ timeZone: 'Mars/Olympus' }, 'time zone'],
    [{ timeZone: '+03:00' }, 'time zone'],
  ])
    await expect(foundClub(owner, [], details)).rejects.toThrow(cause);
  const club = await foundClub(owner, [], { rules: 'я'.repeat(CLUB_LIMITS.rulesLength) });
  for (let count = 1; count < CLUB_LIMITS.owned; count++)
    await foundClub(owner, [], { name: `Club ${count}` });
  await expect(foundClub(owner)).rejects.toThrow('at most 5 clubs');
  const asked = await Promise.allSettled(
    Array.from({ length: CLUB_LIMITS.unfinished + 2 }, () => club.hold()),
  );
  expect(asked.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['limit-reached', 'limit-reached']);
  await expect(owner.ask('POST /clubs/nowhere/events', EVENING)).rejects.toThrow('no such club');
});

test('after a restore the old links are dead, and the coming weekly event is made again', async () => {
  const club = await foundClub(owner);
  const startsAt = clock.now() + DAY_MS;
  await club.hold({ startsAt, weekly: true });
  const { link } = await admin(url)('POST /organiser-links');
  const { context } = server;
  await context.jobs.close();
  const told = await recover(context, context.modules, { history: true, sealingKey: false });
  context.jobs.start();
  for (const member of [owner, ann]) await member.signIn(member.me.name);
  expect(told.join()).toContain('new invitation link');
  await wake();
  expect((await club.view()).events).toMatchObject([
    { startsAt, stage: 'entries' },
    { startsAt, stage: 'cancelled' },
  ]);
  await expect(club.join(ann)).rejects.toThrow('wrong-invite');
  await expect(ann.ask('POST /me/organiser', { invite: link.split('=')[1] })).rejects.toThrow('wrong-invite');
});
