import { expect, test } from 'vitest';
import { admin, holdTournament, newMember, PASSWORD, Visitor } from '../accounts/support.js';
import { callingSite, titlesOn } from '../push/support.js';
import { randomHex } from './support.js';

const [MINUTE, HOUR, DAY] = [60_000, 3600_000, 86_400_000];
const site = callingSite();
const { clock, pass } = site;

const termsOf = (league = {}, days = 10) => ({
  name: 'Spring; "A", \\B',
  format: 'league',
  variant: 'backgammon',
  lengths: [1],
  league: { endsAt: clock.now() + days * DAY, ...league },
});

/** Entrant 1 is a new member, the others are guests, and the draw is in the order of their numbers. */
async function league(players, terms = termsOf()) {
  const member = await newMember(site.url);
  const { organiser, path, view } = await holdTournament(site.url, [member], terms);
  const [guest, tokens] = [new Visitor(site.url), Array.from({ length: players }, randomHex)];
  const send = (entrant, route, body = {}) =>
    entrant === 1
      ? member.send(`POST ${path}/${route}`, body)
      : guest.send(`POST ${path}/${route}`, { token: tokens[entrant - 1], ...body });
  const ask = async (...request) => {
    const answer = await (await send(...request)).json();
    if (answer.error) throw new Error(answer.error.reason?.code ?? answer.error.code);
    return answer;
  };
  for (let entrant = 2; entrant <= players; entrant++)
    await ask(entrant, 'entries', { name: `Guest ${entrant}` });
  const run = (route, body?) => organiser.ask(`POST ${path}/${route}`, body);
  await run('seeds', { order: tokens.map((_, index) => index + 1) });
  await run('check-in');
  await run('start');
  const { fixtures } = await view();
  const between = (...pair) =>
    fixtures.find(({ white, black }) => pair.includes(white) && pair.includes(black)).id;
  return {
    ...{ member, organiser, path, view, tokens, send, ask, between, fixtures },
    act: (act) => run('acts', { reason: 'x', ...act }),
    move: (one, other, type, more = {}) =>
      ask(one, 'arrangements', { fixture: between(one, other), move: { type, ...more } }),
    plans: async (one, other) =>
      (await ask(one, 'agenda')).matches.find(({ fixture }) => fixture.id === between(one, other)),
  };
}

test('two agree on a time, are reminded of it, and are called; one who comes alone has tried', async () => {
  const { member, tokens, move, plans, ask, send, view, organiser, path, between } = await league(
    3,
    termsOf({ unplayed: 'tried-wins' }),
  );
  const [first, second] = [await site.subscribe(member), await site.holding(tokens[1], { language: 'ru' })];
  const [time, endsAt] = [clock.now() + 2 * DAY, (await view()).league.endsAt];
  expect((await ask(1, 'agenda')).matches.map(({ fixture }) => fixture.playBy)).toEqual([endsAt, endsAt]);
  await move(1, 2, 'proposed', { times: [time + HOUR, time] });
  await pass();
  await move(2, 1, 'accepted', { time });
  // Both are sent again, as after a lost answer.
  await move(1, 2, 'proposed', { times: [time + HOUR, time] });
  await move(2, 1, 'accepted', { time });
  expect(await plans(1, 2)).toMatchObject({ agreedAt: time, steps: { length: 2 } });

  const calendar = (await (await send(2, 'calendar')).text()).replaceAll('\r\n ', '').split('\r\n');
  expect(calendar).toContain(`DTSTART:${new Date(time).toISOString().replace(/[-:]|\.\d+/g, '')}`);
  expect(calendar.find((line) => line.startsWith('SUMMARY'))).toContain('Spring\\; "A"\\, \\\\B: ');
  await expect(ask(3, 'calendar')).rejects.toThrow('not-found');

  for (const before of [2 * DAY - MINUTE, DAY, 15 * MINUTE, 0]) await pass(time - before - clock.now());
  await pass();
  expect((await ask(2, 'attend')).next.fixture).toBe(between(1, 2));
  await pass(15 * MINUTE);
  await pass();
  expect(await plans(1, 2)).toMatchObject({ agreedAt: null, missed: [{ came: 2 }], tried: 2 });
  expect((await plans(1, 2)).fixture.winner).toBeUndefined();
  for (const before of [2 * DAY, 0]) await pass(endsAt - before - clock.now());

  expect(titlesOn(first).filter((title) => title !== 'The league has begun')).toEqual([
    'Guest 2 has accepted a time',
    'You have a league match tomorrow',
    'Your league match begins soon',
    'Your tournament match is ready',
    'You have league matches left to play',
  ]);
  expect(titlesOn(second)).toContain(`${member.me.name} предлагает время`);
  expect(await view()).toMatchObject({
    stage: 'finished',
    league: { divisions: [{ entrants: [2, 1, 3], cells: ['x+-', '-x-', '--x'] }] },
  });
  expect((await organiser.ask(`GET ${path}/arrangements`)).matches).toMatchObject([{ tried: 2 }]);
  await expect(member.ask(`GET ${path}/arrangements`)).rejects.toThrow('forbidden');
});

test('a move that cannot be made is refused with its cause', async () => {
  const { move, ask, act, between, plans } = await league(3);
  const time = clock.now() + DAY;
  await move(1, 2, 'proposed', { times: [time] });
  await move(3, 1, 'proposed', { times: [time + 10 * MINUTE] });
  await expect(move(1, 2, 'accepted', { time })).rejects.toThrow('not-proposed');
  await move(2, 1, 'accepted', { time });
  await expect(move(1, 3, 'accepted', { time: time + 10 * MINUTE })).rejects.toThrow('time-taken');
  for (const bad of [clock.now() - 1, time + 10 * DAY])
    await expect(move(2, 3, 'proposed', { times: [bad] })).rejects.toThrow('bad-time');
  for (const [entrant, fixture] of [
    [3, between(1, 2)],
    [4, between(1, 2)],
    [1, 'R9-9'],
  ])
    await expect(ask(entrant, 'arrangements', { fixture, move: { type: 'withdrawn' } })).rejects.toThrow(
      'not-your-match',
    );

  await act({ type: 'paused' });
  await expect(move(2, 3, 'offered')).rejects.toThrow('league-paused');
  await act({ type: 'resumed' });
  for (const [one, other] of [
    [2, 3],
    [2, 3],
    [3, 2],
    [3, 2],
  ])
    await move(one, other, 'offered');
  expect(await plans(2, 3)).toMatchObject({ fixture: { call: { how: null } }, steps: { length: 3 } });
  await expect(move(1, 3, 'offered')).rejects.toThrow('not-free');
  await expect(move(2, 3, 'proposed', { times: [time + HOUR] })).rejects.toThrow('nothing-to-arrange');
  await act({ type: 'cancelled' });
});

test('nobody is caught out by an answer at the last minute, and new times replace an appointment', async () => {
  const { move, plans, act } = await league(3);
  const time = clock.now() + 2 * HOUR;
  await move(1, 2, 'proposed', { times: [time] });
  await pass(2 * HOUR - 5 * MINUTE);
  await expect(move(2, 1, 'accepted', { time })).rejects.toThrow('short-notice');
  await move(2, 1, 'proposed', { times: [time] });
  await move(1, 2, 'accepted', { time });
  const times = [time, time + DAY];
  await move(1, 2, 'proposed', { times });
  expect(await plans(1, 2)).toMatchObject({ agreedAt: null, proposal: { by: 1, times } });
  await act({ type: 'cancelled' });
});

test('a pause drops an appointment without blame and gives its time back, and a later deadline reopens a lapsed match', async () => {
  const { move, plans, act, view, between } = await league(3, termsOf({ unplayed: 'half-each' }, 1));
  const [time, { endsAt }] = [clock.now() + HOUR, (await view()).league];
  await move(1, 2, 'proposed', { times: [time] });
  await move(2, 1, 'accepted', { time });
  await act({ type: 'paused' });
  const pausedAt = clock.now();
  await pass(2 * DAY);
  await act({ type: 'resumed' });
  expect(await plans(1, 2)).toMatchObject({
    agreedAt: null,
    missed: [],
    fixture: { playBy: endsAt + clock.now() - pausedAt },
  });
  await pass(DAY);
  expect((await view()).league.divisions[0].cells).toEqual(['x==', '=x=', '==x']);
  const later = { type: 'prolonged', fixture: between(1, 2), until: clock.now() + DAY };
  await expect(act({ ...later, until: clock.now() + 366 * DAY })).rejects.toThrow('within 365 days');
  for (const _twice of [1, 2]) await act(later);
  expect(await view()).toMatchObject({ stage: 'running', acts: { length: 3 } });
  await pass(DAY);
  expect((await view()).stage).toBe('finished');
});

test('the next season keeps a place for each, with promotion and relegation, and is made once', async () => {
  const { act, fixtures, organiser, member, view } = await league(6, termsOf({ divisions: 2 }));
  const { id: previous } = await view();
  const next = (by = organiser) => by.ask('POST /tournaments', termsOf({ previous }));
  await expect(next()).rejects.toThrow('has finished');
  for (const { id, white, black } of fixtures)
    await act({ type: 'overruled', fixture: id, winner: Math.max(white, black) });
  await admin(site.url)(`POST /members/${member.me.number}`, { organiser: true, reason: 'x' });
  await expect(next(member)).rejects.toThrow('forbidden');
  const device = await site.subscribe(member);
  const made = await Promise.allSettled([next(), next()]);
  expect(made.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const path = `/tournaments/${(await view()).league.next}`;
  await pass();
  expect(device.messages.at(-1)).toMatchObject({
    title: 'A new season is open',
    path: path.replace('/tournaments', '/t'),
  });

  const enter = (name) => new Visitor(site.url).ask(`POST ${path}/entries`, { name, token: randomHex() });
  await expect(enter(member.me.name)).rejects.toThrow('already entered');
  await member.ask(`POST ${path}/entries`, {});
  for (const name of ['Newcomer', 'Guest 2', 'Guest 3', 'Guest 4', 'Guest 5', 'Guest 6']) await enter(name);
  for (const route of ['check-in', 'start']) await organiser.ask(`POST ${path}/${route}`);
  const { entrants, terms, league: season } = await organiser.ask(`GET ${path}`);
  expect(terms.league.season).toBe(2);
  expect(season.divisions.map((one) => one.entrants.map((number) => entrants[number - 1].name))).toEqual([
    ['Guest 3', 'Guest 2', 'Guest 6'],
    [member.me.name, 'Guest 5', 'Guest 4', 'Newcomer'],
  ]);
});

test("a member's arrangements are in their data, and go with their account", async () => {
  const { member, move, plans } = await league(3);
  await move(2, 1, 'proposed', { times: [clock.now() + DAY] });
  expect((await member.ask('GET /me/data')).leagueArrangements).toMatchObject([{ steps: [{ entrant: 2 }] }]);
  await member.ask('POST /me/deletion', { password: PASSWORD });
  await pass();
  expect(await plans(2, 1)).toMatchObject({ steps: [], fixture: { winner: 2 } });
});
