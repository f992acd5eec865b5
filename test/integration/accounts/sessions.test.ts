import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SESSION_MS } from '../../../src/server/accounts/sessions.js';
import { ManualClock } from '../../support/clock.js';
import { startTestServer } from '../../support/server.js';
import { assertion, attestation, newPasskey } from './authenticator.js';
import { anotherDevice, MATCH, newMember, PASSWORD, SETTINGS, Visitor } from './support.js';

const clock = new ManualClock();
let server, url;

beforeAll(async () => {
  server = await startTestServer({ ...SETTINGS, AUDIT_SECONDS: '0' }, { clock });
  url = server.url;
});
afterAll(() => server.close());

describe('a passkey', () => {
  const creation = (member) => member.ask('POST /me/passkeys/options', { password: PASSWORD });
  const add = (member, response) => member.ask('POST /me/passkeys', { label: 'Phone', response });
  const challenge = () => new Visitor(url).ask('POST /session/passkey/options');
  const signIn = (response) => new Visitor(url).ask('POST /session/passkey', { response });
  const passkey = newPasskey();
  let owner;
  beforeAll(async () => {
    owner = await newMember(url);
    await add(owner, attestation(passkey, await creation(owner), url));
  });

  test('signs in once with each challenge, and only for five minutes', async () => {
    const [answer, late] = [
      assertion(passkey, await challenge(), url),
      assertion(passkey, await challenge(), url),
    ];
    expect(await signIn(answer)).toEqual({ me: owner.me });
    await expect(signIn(answer)).rejects.toThrow('wrong-passkey');
    clock.skip(5 * 60_000);
    await expect(signIn(late)).rejects.toThrow('expired');
  });

  test('is refused if it is nested too deeply to be checked', async () => {
    const deep = '['.repeat(7000) + ']'.repeat(7000);
    const answer = await fetch(`${url}/api/v1/session/passkey`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: `{"response":{"id":"${assertion(passkey, await challenge(), url).id}","response":${deep}}}`,
    });
    expect((await answer.json()).error.code).toBe('wrong-passkey');
  });

  test.each([
    ['another key', (options) => assertion({ ...newPasskey(), id: passkey.id }, options, url)],
    ['an unknown passkey', (options) => assertion(newPasskey(), options, url)],
    ['another page', (options) => assertion(passkey, options, 'https://other.invalid')],
    ['a challenge of its own', (options) => assertion(passkey, { ...options, challenge: 'own' }, url)],
    ['nothing', () => null],
    ['a broken id', () => ({ id: '\0' })],
  ])('does not sign in with %s', async (_, answer) => {
    await expect(signIn(answer(await challenge()))).rejects.toThrow('wrong-passkey');
  });

  test('is added only by the session that gave the password, and only once', async () => {
    const [other, options] = [await anotherDevice(owner), await creation(owner)];
    await expect(add(other, attestation(newPasskey(), options, url))).rejects.toThrow('wrong-passkey');
    await expect(add(owner, attestation(passkey, options, url))).rejects.toThrow('added before');
    await expect(add(owner, {})).rejects.toThrow('wrong-passkey');
    expect((await owner.ask('GET /me/account')).passkeys).toHaveLength(1);
  });
});

test('a browser whose session has ended is seated as a guest only once it has been told', async () => {
  const member = await newMember(url);
  const { id, invite } = await new Visitor(url).ask('POST /matches', MATCH);
  const other = await anotherDevice(member);
  await other.ask('POST /me/password', { password: PASSWORD, newPassword: 'a new password' });
  const body = { ...MATCH, invite, token: 'a'.repeat(32) };
  for (const route of ['POST /matches', `POST /matches/${id}/join`, 'POST /pool'])
    await expect(member.ask(route, body)).rejects.toThrow('unauthorized: Your session has ended');
  expect(await member.ask('GET /session')).toEqual({ me: null });
  expect((await member.ask(`POST /matches/${id}/join`, body)).seat).toBe('black');
});

test('a session lasts 90 days from its last visit, and its pages hear of its end', async () => {
  const [idle, regular] = [await newMember(url), await newMember(url)];
  const { jobs, news } = server.context;
  clock.skip(SESSION_MS - 1000);
  await regular.ask('GET /session');
  clock.skip(1000);
  const heard = new Promise((resolve) => news.listen(`member:${idle.me.number}`, resolve));
  await expect(idle.ask('POST /matches', MATCH)).rejects.toThrow('Your session has ended');
  await clock.advance(1000);
  await jobs.idle();
  await heard;
  expect((await regular.ask('GET /session')).me).toEqual(regular.me);
});
