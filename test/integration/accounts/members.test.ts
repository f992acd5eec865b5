import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { autoplay, getMatchFile, joinMatch, MatchClient, memoryStore } from '../../../src/entry/client.js';
import { nameKey } from '../../../src/game/protocol/name-key.js';
import { GUESSES } from '../../../src/server/accounts/guesses.js';
import { verify } from '../../../src/verify/index.js';
import { playOut, ticketsFor } from '../../support/players.js';
import { SEED } from '../../support/seed.js';
import { startTestServer } from '../../support/server.js';
import { randomStrategy } from '../../support/simulation.js';
import { admin, meet, PASSWORD, SETTINGS, signUp, Visitor } from './support.js';

const MATCH = { name: 'typed', variant: 'backgammon', length: 1 };
let server, url, ann, bob;

beforeAll(async () => {
  server = await startTestServer(SETTINGS);
  url = server.url;
  [ann, bob] = [await signUp(url, 'Ann'), await signUp(url, 'Boris')];
});
afterAll(() => server.close());

async function table(host, guest, terms = {}) {
  const ticket = await host.ask('POST /matches', { ...MATCH, ...terms });
  const joined = await guest.ask(`POST /matches/${ticket.id}/join`, { name: 'typed', invite: ticket.invite });
  const [white, black] = await Promise.all(
    [ticket, joined].map((seat) => MatchClient.connect({ server: url, store: memoryStore(), ...seat })),
  );
  return { ...ticket, joined, white, black, close: () => [white, black].map((client) => client.close()) };
}

describe('names', () => {
  test.each([
    ['Ann', 'aNN'],
    ['Ivan', 'lvan'],
    ['Ivan', '1van'],
    ['Bob', 'ВОВ'],
    ['Bob', 'B0b'],
    ['copa', 'сора'],
    ['Zoe', 'Zoë'],
    ['Ann Lee', 'ann_lee\u200b'],
    ['Tom', 'Ｔｏｒｎ'],
    ['Пётр', 'петр'],
    ['Renée', 'Renee'],
    ['مُحَمَّد', 'محمد'],
    ['सुनील', 'स\u200dुनील!'],
    ['ガク', 'ｶﾞｸ'],
  ])('%s and %s are one name', (one, other) => expect(nameKey(one)).toBe(nameKey(other)));

  test('names that differ to the eye are different', () => {
    const names = ['Ann', 'Anna', 'Анна 2', 'Иван', 'Ivan', 'Олег', 'Ольга', '李', '王'];
    expect(new Set(names.map(nameKey)).size).toBe(names.length);
  });

  test.each([
    ['सुनील', 'सोनल'],
    ['माम', 'ममा'],
    ['हंस', 'हस'],
    ['கலா', 'கலை'],
    ['มานี', 'มานู'],
    ['ゆうか', 'ゆうが'],
  ])('%s and %s are two names, spelled by their marks', (one, other) => {
    expect(nameKey(one)).not.toBe(nameKey(other));
  });

  test('neither case nor the form of an accent makes another name', () => {
    const letters = fc.constantFrom(...'abcilmnorsxyzéñßабвгдеёжийклмнопрстухщ019 ');
    fc.assert(
      fc.property(fc.string({ unit: letters }), (name) => {
        expect([nameKey(name.toUpperCase()), nameKey(name.normalize('NFD'))]).toEqual([
          nameKey(name),
          nameKey(name),
        ]);
      }),
      { seed: SEED },
    );
  });

  test.each([
    ['ANN', 'name-taken'],
    ['Воris', 'mix alphabets'],
    ['***', 'a letter or a digit'],
  ])('%s cannot sign up', (name, cause) => expect(signUp(url, name)).rejects.toThrow(cause));
});

describe('signing in', () => {
  test('the cookie is hidden from scripts and other sites, and a session can be ended from another', async () => {
    const phone = new Visitor(url, { 'user-agent': 'Phone' });
    const response = await phone.send('POST /session', { name: ' ann ', password: PASSWORD });
    expect(response.headers.getSetCookie().find((set) => set.includes('session_token'))).toMatch(
      /HttpOnly; SameSite=Lax/,
    );
    const { sessions } = await ann.ask('GET /me/account');
    const { id, ...seen } = sessions.find(({ label }) => label === 'Phone');
    expect(seen).toMatchObject({ address: phone.address, isThis: false });
    await expect(bob.ask(`DELETE /me/sessions/${id}`)).rejects.toThrow('not-found');
    expect((await phone.ask('GET /session')).me.name).toBe('Ann');
    await ann.ask(`DELETE /me/sessions/${id}`);
    expect(await phone.ask('GET /session')).toEqual({ me: null });
  });

  test("another site's page can neither act for a member nor sign one in", async () => {
    for (const headers of [{ origin: 'http://127.0.0.1:1' }, { 'sec-fetch-site': 'same-site' }]) {
      await expect(ann.ask(`POST /me/blocks/${bob.me.number}`, undefined, headers)).rejects.toThrow(
        'wrong-origin',
      );
      await expect(ann.ask('POST /session', { name: 'Ann', password: PASSWORD }, headers)).rejects.toThrow(
        'wrong-origin',
      );
      const { id } = await ann.ask('POST /matches', MATCH, headers);
      expect((await ann.ask(`GET /matches/${id}`)).white).toEqual({ name: 'typed', bot: false });
    }
  });

  test('guessing is stopped, and locks the owner out neither elsewhere nor at the same address', async () => {
    const owner = await signUp(url, 'Guessed');
    const guess = (visitor) => visitor.signIn('Guessed', 'wrong').catch(({ code }) => code);
    const neighbour = Object.assign(new Visitor(url), { address: owner.address });
    const burst = await Promise.all(Array.from({ length: 9 }, () => guess(neighbour)));
    expect(burst.filter((code) => code === 'wrong-password')).toHaveLength(GUESSES.atAccountFromSource);
    await expect(neighbour.signIn('Guessed')).rejects.toThrow('rate-limited');
    await server.context.database.prisma.guess.update({
      where: { key: `${owner.me.number}` },
      data: { spent: GUESSES.atAccount },
    });
    const stranger = new Visitor(url);
    expect([await guess(stranger), await guess(stranger)]).toEqual(['wrong-password', 'rate-limited']);
    expect((await owner.signIn('Guessed')).me.name).toBe('Guessed');
    expect((await new Visitor(url).signIn('Guessed')).me.name).toBe('Guessed');
  });

  test('a password that the server was too busy to try is no guess', async () => {
    const { guesses } = server.context.members;
    const reply = { request: { headers: {}, ip: '192.0.2.1' } };
    const attempt = (isRight) => guesses.attempt(reply, ann.me.number, isRight);
    for (let count = 0; count <= GUESSES.atAccountFromSource; count++)
      await expect(attempt(() => Promise.reject(new Error('busy')))).rejects.toThrow('busy');
    await expect(attempt(async () => false)).rejects.toThrow('not the password');
  });

  test('an address that has guessed at many accounts is stopped at all', async () => {
    const stranger = new Visitor(url);
    await expect(stranger.signIn('Ann', 'wrong')).rejects.toThrow('wrong-password');
    await server.context.database.prisma.guess.update({
      where: { key: stranger.address },
      data: { spent: GUESSES.fromAddress },
    });
    await expect(stranger.signIn('Boris', 'wrong')).rejects.toThrow('rate-limited');
  });

  test("a recovery code works once, however it is typed, and ends every other way in; so does an admin's", async () => {
    const lost = await signUp(url, 'Lost');
    const program = await lost.program();
    const recover = (code, name = 'Lost') =>
      new Visitor(url).ask('POST /session/recovery', { name, code, password: 'a new password' });
    const [code, spare] = lost.recoveryCodes;
    await expect(recover(code, 'Ann')).rejects.toThrow('wrong-password');
    await recover(` ${code.toUpperCase().replaceAll('-', ' ')}\n`);
    await expect(recover(code)).rejects.toThrow('wrong-password');
    expect(await lost.ask('GET /session')).toEqual({ me: null });
    await expect(program.ask('GET /session')).rejects.toThrow('unauthorized');
    const reset = await admin(url)(`POST /members/${lost.me.number}/reset`, { reason: 'asked at the club' });
    await expect(recover(spare)).rejects.toThrow('wrong-password');
    expect((await recover(reset.recoveryCodes[0])).me.name).toBe('Lost');
  });

  test('a new password ends the other sessions and the old password', async () => {
    const [here, there] = [await signUp(url, 'Changer'), new Visitor(url)];
    await there.signIn('Changer');
    await here.ask('POST /me/password', { password: PASSWORD, newPassword: 'пароль подлиннее' });
    expect([(await here.ask('GET /session')).me?.name, (await there.ask('GET /session')).me]).toEqual([
      'Changer',
      null,
    ]);
    await expect(there.signIn('Changer')).rejects.toThrow('wrong-password');
    await there.signIn('Changer', 'пароль подлиннее');
    await there.ask('DELETE /session');
    expect(await there.ask('GET /session')).toEqual({ me: null });
  });
});

test("every route of a member refuses nobody, and those of the account refuse a program's token", async () => {
  const { paths } = await (await fetch(`${url}/docs/json`)).json();
  const routes = Object.entries(paths)
    .filter(([path]) => /^\/api\/v1\/(me\/|challenges)/.test(path))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.slice(7)}`),
    );
  const body = {
    ...MATCH,
    password: PASSWORD,
    newPassword: PASSWORD,
    label: 'x',
    response: {},
    seats: [],
    hidden: true,
    member: 1,
    invite: 'x',
  };
  const codeFor = (visitor, route) =>
    visitor
      .ask(
        route.replace('{kind}', 'tokens').replace(/{\w+}/, '1'),
        route.startsWith('POST') ? body : undefined,
      )
      .then(
        () => 'done',
        ({ code }) => code,
      );
  const program = await bob.program();
  const allowed = [];
  for (const route of routes) {
    expect([route, await codeFor(new Visitor(url), route)]).toEqual([route, 'unauthorized']);
    if (route.includes('/me/') && (await codeFor(program, route)) !== 'forbidden') allowed.push(route);
  }
  expect(routes.length).toBeGreaterThan(18);
  expect(allowed.sort()).toEqual(['GET /me/blocks', 'GET /me/matches', 'GET /me/matches/{id}/seat']);
});

describe('at the table', () => {
  test('a member sits under their own name and number, a program as a bot, and a namesake as a guest', async () => {
    const ticket = await (await ann.program()).ask('POST /matches', MATCH);
    await joinMatch(url, ticket.id, { name: 'Ann', invite: ticket.invite });
    const { white, black } = await ann.ask(`GET /matches/${ticket.id}`);
    expect([white, black]).toEqual([
      { name: 'Ann', bot: true, member: ann.me.number },
      { name: 'Ann', bot: false },
    ]);
  });

  test('another device gets the seat, also of a rematch; another member and a program do not', async () => {
    const match = await table(ann, bob);
    await match.white.resignMatch();
    await Promise.all([match.white.send({ type: 'rematch' }), match.black.send({ type: 'rematch' })]);
    const [rematch] = (await ann.ask('GET /me/matches')).matches;
    expect(rematch).toMatchObject({
      seat: 'black',
      white: { member: bob.me.number },
      black: { member: ann.me.number },
    });
    expect(await ann.ask(`GET /me/matches/${rematch.id}/seat`)).toMatchObject({
      seat: 'black',
      token: match.token,
    });
    for (const other of [await signUp(url, 'Third'), await ann.program()])
      await expect(other.ask(`GET /me/matches/${match.id}/seat`)).rejects.toThrow('wrong-token');
    match.close();
  });

  test("a guest's matches are adopted by their tokens, and stay off the profile", async () => {
    const [{ white, id }, others] = [await ticketsFor(url, { listed: true }), await ticketsFor(url)];
    const member = await signUp(url, 'Former guest');
    await member.ask('POST /me/matches', {
      seats: [white, { id: others.id, token: white.token }, { id: 'gone', token: 'x' }],
    });
    expect((await member.ask('GET /me/matches')).matches).toMatchObject([{ id, seat: 'white' }]);
    expect((await member.ask(`GET /me/matches/${id}/seat`)).token).toBe(white.token);
    expect((await member.ask(`GET /members/${member.me.number}/matches`)).matches).toEqual([]);
  });

  test('a guest watches a rated match and plays a member, and the profile shows only the rated one', async () => {
    const [one, other] = [await signUp(url, 'Profiled'), await signUp(url, 'Sparring')];
    const rated = await meet(one, other);
    const watcher = await MatchClient.connect({ server: url, id: rated.id });
    const ticket = await one.ask('POST /matches', MATCH);
    const joined = await joinMatch(url, ticket.id, { name: 'Guest', invite: ticket.invite });
    const [white, black] = [
      await MatchClient.connect({ server: url, store: memoryStore(), ...ticket }),
      await MatchClient.connect({ server: url, store: memoryStore(), ...joined }),
    ];
    await Promise.all([
      playOut(rated),
      autoplay(white, randomStrategy(3, { haste: 0.8 })),
      autoplay(black, randomStrategy(4, { haste: 0.8 })),
    ]);
    for (const client of [watcher, black])
      expect((await client.until(({ state }) => state.stage === 'ended')).alarm).toBeFalsy();
    for (const client of [watcher, white, black, rated]) client.close();

    const files = [{ name: 'match.json', bytes: Buffer.from(await getMatchFile(url, rated.id, 'record')) }];
    expect((await verify({ files })).verdict).not.toBe('failed');
    const guest = new Visitor(url);
    expect((await guest.ask(`GET /members/${one.me.number}/matches`)).matches.map(({ id }) => id)).toEqual([
      rated.id,
    ]);
    await admin(url)(`GET /matches/${rated.id}`);
    const { dice } = await guest.ask(`GET /members/${one.me.number}`);
    const rolls = rated.white.view.events.filter(({ type, seat }) => type === 'thrown' && seat === 'white');
    expect(dice).toMatchObject({ matches: 1, doubles: rolls.filter(({ dice: [a, b] }) => a === b).length });
  });
});

describe('keeping order', () => {
  test('a report reaches the console with the chat, from a seat only', async () => {
    const match = await table(ann, new Visitor(url));
    await match.black.chat('<b>rude</b>');
    const report = (token) =>
      bob.ask(`POST /matches/${match.id}/report`, undefined, { authorization: `Bearer ${token}` });
    await expect(report('another')).rejects.toThrow('wrong-token');
    await Promise.all([report(match.token), report(match.token)]);
    const { reports } = await admin(url)('GET /reports');
    expect(reports).toMatchObject([
      { seat: 'white', match: { id: match.id }, chat: [{ seat: 'black', text: '<b>rude</b>' }] },
    ]);
    await admin(url)(`POST /reports/${reports[0].id}/close`);
    expect((await admin(url)('GET /reports')).reports).toEqual([]);
    match.close();
  });

  test('an admin renames, silences and suspends, and the log has the reason', async () => {
    const nuisance = await signUp(url, 'Nuisance');
    const change = (body) =>
      admin(url)(`POST /members/${nuisance.me.number}`, { reason: 'insults', ...body });
    const match = await table(nuisance, ann);
    await expect(change({ name: 'ann' })).rejects.toThrow('name-taken');
    await change({ name: 'Renamed', silenced: true });
    await expect(match.white.chat('hello')).rejects.toMatchObject({ code: 'silenced' });
    await match.black.chat('hello');
    await change({ suspended: true });
    await expect(nuisance.ask('POST /matches', MATCH)).rejects.toThrow(
      'suspended: An admin has suspended this account: insults',
    );
    await nuisance.ask('POST /pool/leave', {});
    await match.white.resignMatch();
    await expect(match.white.send({ type: 'rematch' })).rejects.toMatchObject({ code: 'blocked' });
    expect((await admin(url)('GET /members?q=RENAM')).members).toMatchObject([
      { name: 'Renamed', suspended: true },
    ]);
    expect(JSON.stringify(await admin(url)('GET /access-log?action=change-member'))).toContain('insults');
    match.close();
  });

  test('a blocked member cannot join, challenge or be challenged, until the block is taken back', async () => {
    const blocked = await signUp(url, 'Unwanted');
    await ann.ask(`POST /me/blocks/${blocked.me.number}`);
    const { id } = await ann.ask('POST /matches', { ...MATCH, listed: true });
    const join = () => blocked.ask(`POST /matches/${id}/join`, { name: 'x' });
    await expect(join()).rejects.toThrow('blocked');
    await expect(meet(blocked, ann)).rejects.toThrow('blocked');
    await expect(meet(ann, blocked)).rejects.toThrow('blocked');
    await ann.ask(`DELETE /me/blocks/${blocked.me.number}`);
    expect((await join()).seat).toBe('black');
  });
});

test('a member downloads their data, and deletion leaves only the signed record, which still passes its audit', async () => {
  const leaver = await signUp(url, 'Leaver');
  const match = await table(leaver, ann);
  await match.white.chat('my "address" is here');
  await match.black.chat('"seat":"white" stays');
  await match.white.resignMatch();
  match.close();
  const audit = async () => {
    await admin(url)(`GET /matches/${match.number}`);
    return (await server.context.database.prisma.audit.findUnique({ where: { match: match.number } }))
      .verdict;
  };
  expect(await audit()).toBe('consistent');
  const data = await leaver.ask('GET /me/data');
  expect(data).toMatchObject({
    version: 2,
    account: { name: 'Leaver' },
    matches: [{ id: match.id }],
    chat: [{ text: 'my "address" is here' }],
  });
  expect(JSON.stringify(data)).not.toMatch(new RegExp(`${match.token}|password`));

  await expect(leaver.ask('POST /me/deletion', { password: 'wrong' })).rejects.toThrow('wrong-password');
  await leaver.ask('POST /me/deletion', { password: PASSWORD });
  await expect(ann.ask(`GET /members/${leaver.me.number}`)).rejects.toThrow('no-such-member');
  const { prisma } = server.context.database;
  const chat = await prisma.entry.findMany({
    where: { match: match.number, body: { contains: '"chat"' } },
    orderBy: { position: 'asc' },
  });
  expect(chat.map(({ body }) => JSON.parse(body).text)).toEqual(['', '"seat":"white" stays']);
  expect(await prisma.keptSeat.count({ where: { member: leaver.me.number } })).toBe(0);
  expect(await audit()).toBe('consistent');
  expect((await signUp(url, 'Leaver')).me.number).toBeGreaterThan(leaver.me.number);
});
