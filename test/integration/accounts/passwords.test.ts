import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { MEMBER_LIMITS } from '../../../src/api/accounts.js';
import { startTestServer } from '../../support/server.js';
import { newMember, PASSWORD, SETTINGS, Visitor } from './support.js';

let server, url, prisma, passwords;

beforeAll(async () => {
  server = await startTestServer(SETTINGS);
  [url, prisma, passwords] = [server.url, server.context.database.prisma, server.context.members.passwords];
});
afterAll(() => server.close());

const recover = (visitor, { me, recoveryCodes: [code] }, password = 'a new password') =>
  visitor.ask('POST /session/recovery', { name: me.name, code, password });

/** Keeps the thread for hashes busy, from an address of its own. */
function queueHashes(count) {
  const reply = { request: { ip: '192.0.2.1', socket: {}, endTurn() {} } };
  return passwords.inTurn(reply, async () => {
    for (let hash = 0; hash < count; hash++) await passwords.hash(PASSWORD);
  });
}

/** The database takes no new session, which is the last thing that a sign-up or a recovery stores. */
async function refuseSessions() {
  const alter = (change) => prisma.$executeRawUnsafe(`ALTER TABLE member_sessions ${change}`);
  const mend = () => alter('DROP CONSTRAINT IF EXISTS refuse');
  await alter('ADD CONSTRAINT refuse CHECK (false) NOT VALID');
  onTestFinished(mend);
  return mend;
}

test.each([
  ['letters', 'x'],
  ['Cyrillic', 'я'],
])('the longest password in %s signs up, signs in, is changed and is recovered', async (name, letter) => {
  const [first, second, third] = [1, 2, 3].map(
    (end) => letter.repeat(MEMBER_LIMITS.longestPassword - 1) + end,
  );
  const member = new Visitor(url);
  const account = await member.ask('POST /members', { name, password: first });
  await expect(new Visitor(url).signIn(name, second)).rejects.toThrow('wrong-password');
  await member.ask('POST /me/password', { password: first, newPassword: second });
  expect((await new Visitor(url).signIn(name, second)).me.name).toBe(name);
  expect((await recover(new Visitor(url), account, third)).me.name).toBe(name);
  await expect(recover(member, account, `${third}x`)).rejects.toThrow('malformed');
});

test('a long password that is already stored signs in', async () => {
  const { me } = await newMember(url);
  const password = 'p'.repeat(129);
  await prisma.member.update({
    where: { number: me.number },
    data: { passwordHash: await passwords.hash(password) },
  });
  expect((await new Visitor(url).signIn(me.name, password)).me).toEqual(me);
});

test('a sign-up that is sent again gives the same account and codes, to its password alone and for an hour', async () => {
  const signUp = (visitor = new Visitor(url), password = PASSWORD) =>
    visitor.ask('POST /members', { name: 'Twice', password });
  const last = new Visitor(url);
  const [one, other] = await Promise.all([signUp(), signUp()]);
  expect([other, await signUp(last)]).toEqual([one, one]);
  expect((await last.ask('GET /me/account')).recoveryCodesLeft).toBe(8);
  expect(new Set([...one.recoveryCodes, ...(await newMember(url)).recoveryCodes]).size).toBe(16);
  await expect(signUp(undefined, 'another password')).rejects.toThrow('name-taken');
  await prisma.signUp.update({ where: { member: one.me.number }, data: { until: Date.now() - 1 } });
  await expect(signUp()).rejects.toThrow('name-taken');
  expect((await recover(last, one)).me).toEqual(one.me);
});

test('a recovery that is sent again signs in, and sets no other password', async () => {
  const [member, visitor] = [await newMember(url), new Visitor(url)];
  expect(await Promise.all([recover(visitor, member), recover(visitor, member)])).toEqual([
    { me: member.me },
    { me: member.me },
  ]);
  visitor.cookies.clear();
  await expect(recover(visitor, member, 'a third password')).rejects.toThrow('wrong-password');
  await recover(visitor, member);
  expect((await visitor.ask('GET /me/account')).recoveryCodesLeft).toBe(7);
});

test('a sign-up or a recovery that fails at its last step has changed nothing', async () => {
  const member = await newMember(url);
  const signUp = () => new Visitor(url).ask('POST /members', { name: 'Unlucky', password: PASSWORD });
  const mend = await refuseSessions();
  await expect(signUp()).rejects.toThrow('unavailable');
  await expect(recover(new Visitor(url), member)).rejects.toThrow('unavailable');
  await mend();
  expect(await prisma.member.count({ where: { name: 'Unlucky' } })).toBe(0);
  expect((await member.ask('GET /me/account')).recoveryCodesLeft).toBe(8);
  expect((await new Visitor(url).signIn(member.me.name)).me).toEqual(member.me);
});

test('a sign-up that is given up while it waits for its turn makes no account', async () => {
  const queue = queueHashes(8);
  const givingUp = new AbortController();
  const asked = new Visitor(url).send(
    'POST /members',
    { name: 'Impatient', password: PASSWORD },
    {},
    givingUp.signal,
  );
  await new Visitor(url).ask('GET /site');
  givingUp.abort();
  await expect(asked).rejects.toThrow('aborted');
  await queue;
  await newMember(url);
  expect(await prisma.member.count({ where: { name: 'Impatient' } })).toBe(0);
});

test('a sign-in with the old password that waits behind a recovery gets no session', async () => {
  const member = await newMember(url);
  const [owner, other] = [new Visitor(url), new Visitor(url)];
  const queue = queueHashes(3);
  const signIn = () => other.signIn(member.me.name).catch(() => {});
  await Promise.all([queue, recover(owner, member), signIn(), signIn(), signIn()]);
  expect((await owner.ask('GET /me/account')).sessions).toMatchObject([{ isThis: true }]);
});
