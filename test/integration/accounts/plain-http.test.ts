import { fastify } from 'fastify';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { AdminClient } from '../../../src/cli/admin-client.js';
import { botCommand } from '../../../src/cli/bot.js';
import { joinMatch } from '../../../src/entry/client.js';
import { HostClient } from '../../../src/sdk/host.js';
import { listChallenges } from '../../../src/sdk/matchmaking.js';
import { readConfig } from '../../../src/server/config.js';
import { isSecureRequest } from '../../../src/server/http/secure-request.js';
import { startTestServer } from '../../support/server.js';
import { KEYS, SERVICE_KEYS } from '../seating/support.js';
import { ADMIN_TOKEN, PASSWORD, SETTINGS, signUp } from './support.js';

const [HERE, LAN, BRIDGE] = ['127.0.0.1', '192.168.1.20', '172.17.0.1'];
const SITE = 'play.example.org';
const PROXY = { TRUST_PROXY: 'uniquelocal' };
const HTTPS_URL = { PUBLIC_URL: `https://${SITE}` };
const LOCAL_URL = { PUBLIC_URL: 'http://localhost:3000' };

test.each([
  ['the same machine', {}, HERE, 'localhost:3000', undefined, true],
  ['the same machine by IPv6', {}, '::1', '[::1]:3000', undefined, true],
  ['the same machine on a dual stack', {}, '::ffff:127.0.0.1', '127.0.0.1:3000', undefined, true],
  ['another machine', {}, LAN, '192.168.1.5:3000', undefined, false],
  ['another machine that asks for localhost', {}, LAN, 'localhost', undefined, false],
  ['another machine that claims HTTPS', {}, LAN, SITE, 'https', false],
  ['a name that only begins like loopback', {}, HERE, '127.0.0.1.example.org', undefined, false],
  ['a local proxy of which nothing is known', {}, HERE, SITE, undefined, false],
  ['a trusted proxy reached by HTTPS', PROXY, BRIDGE, SITE, 'https', true],
  ['a trusted proxy reached by HTTP', { ...PROXY, ...HTTPS_URL }, BRIDGE, SITE, 'http', false],
  [
    'a local proxy reached by HTTP, that changes Host',
    { TRUST_PROXY: 'loopback' },
    HERE,
    HERE,
    'http',
    false,
  ],
  ['a silent local proxy of an HTTPS site', HTTPS_URL, HERE, SITE, undefined, true],
  ['the load balancer of an HTTPS site', HTTPS_URL, BRIDGE, SITE, 'https', true],
  ['the bare port of an HTTPS site', HTTPS_URL, LAN, `${SITE}:3000`, undefined, false],
  ["a container's host", {}, BRIDGE, 'localhost:3000', undefined, false],
  ["a container's host, once it is declared", LOCAL_URL, BRIDGE, 'localhost:3000', undefined, true],
  ['another machine at that container', LOCAL_URL, BRIDGE, '192.168.1.5:3000', undefined, false],
])('a request from %s', async (_, settings, remoteAddress, host, proto, isSecure) => {
  const config = readConfig(settings);
  const app = fastify({ trustProxy: config.TRUST_PROXY.length > 0 && config.TRUST_PROXY });
  app.get('/', async (request) => isSecureRequest(config, request));
  const forwarded = proto && { 'x-forwarded-proto': proto, 'x-forwarded-for': '203.0.113.7' };
  const answer = await app.inject({ url: '/', remoteAddress, headers: { host, ...forwarded } });
  expect(answer.json()).toBe(isSecure);
});

describe('over plain HTTP from another machine', () => {
  let server, app, ann;
  beforeAll(async () => {
    server = await startTestServer({ ...SETTINGS, SERVICE_KEYS });
    ({ app } = server);
    ann = await signUp(server.url, 'Ann');
  });
  afterAll(() => server.close());

  async function ask(route, body?, headers = {}) {
    const [method, path] = route.split(' ');
    const request = { method, url: `/api/v1${path}`, body, remoteAddress: LAN };
    return (await app.inject({ ...request, headers: { host: '192.168.1.5:3000', ...headers } })).json();
  }

  test('no password, code, session or token is taken, and the answer says what to set', async () => {
    const bearer = (token) => ({ authorization: `Bearer ${token}` });
    const { cookie } = ann;
    const typed = { name: 'Ann', password: PASSWORD, code: ann.recoveryCodes[0] };
    for (const request of [
      ['POST /members', { ...typed, name: 'Newcomer' }],
      ['POST /session', typed],
      ['POST /session/recovery', typed],
      ['POST /me/deletion', typed, { cookie }],
      ['GET /me/matches', undefined, bearer((await ann.program()).token)],
      ['GET /admin/me', undefined, bearer(ADMIN_TOKEN)],
      ['GET /results', undefined, bearer(KEYS.club)],
    ]) {
      expect((await ask(...request)).error, request[0]).toMatchObject({
        code: 'needs-https',
        message: expect.stringMatching(/TLS_CERT.*TRUST_PROXY.*container/),
      });
    }
    expect(await ask('GET /session', undefined, { cookie })).toEqual({ me: null });
    expect([(await ask('GET /site')).takesPasswords, (await ann.ask('GET /site')).takesPasswords]).toEqual([
      false,
      true,
    ]);
  });

  test('guests sit down', async () => {
    const { id, invite } = await ask('POST /matches', { name: 'Ann', variant: 'backgammon', length: 1 });
    expect(await ask(`POST /matches/${id}/join`, { name: 'Bob', invite })).toMatchObject({ seat: 'black' });
  });
});

test('neither the command line nor the SDK sends a token in clear', async () => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No request may leave.'));
  onTestFinished(() => fetched.mockRestore());
  expect(() => new AdminClient({ url: 'http://club.invalid', token: 'secret' })).toThrow('plain HTTP');
  expect(() => new AdminClient({ url: 'https://club.invalid', token: 'secret' })).not.toThrow();
  for (const target of [['--url', 'http://club.invalid'], ['http://club.invalid/m/abc#invite=x']]) {
    const run = botCommand().parseAsync([...target, '--member-token', 'fgm_secret'], { from: 'user' });
    await expect(run).rejects.toThrow('plain HTTP');
  }
  const access = { server: 'http://club.invalid', memberToken: 'fgm_secret' };
  for (const ask of [
    () => listChallenges(access),
    () => joinMatch(access.server, 'abc', { name: 'Ann' }, access),
  ])
    await expect(ask()).rejects.toMatchObject({ code: 'needs-https' });
  expect(() => new HostClient({ server: access.server, key: 'secret' })).toThrow('plain HTTP');
  expect(fetched).not.toHaveBeenCalled();
});
