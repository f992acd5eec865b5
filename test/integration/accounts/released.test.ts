// Members whom a release stored, and the cookies and the passkey that their browsers hold.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { restoreBackup } from '../../../src/server/db/backup/backup.js';
import { openDatabase } from '../../../src/server/db/database.js';
import { ManualClock } from '../../support/clock.js';
import { clientInTest } from '../../support/installation.js';
import { startTestServer } from '../../support/server.js';
import { assertion } from './authenticator.js';
import { SETTINGS, signUp, Visitor } from './support.js';

const fixture = (name) => fileURLToPath(new URL(`../../fixtures/v3/accounts/${name}`, import.meta.url));
const held = JSON.parse(readFileSync(fixture('held.json'), 'utf8'));
let server, url;

beforeAll(async () => {
  const [database, clock] = [await openDatabase({}), new ManualClock()];
  await restoreBackup(database, fixture('backup.gz'));
  clock.skip(held.madeAt + 60_000 - clock.now());
  server = await startTestServer({ ...SETTINGS, ...held.settings }, { database, clock });
  url = server.url;
});
afterAll(() => server.close());

function browserWith(cookies) {
  return Object.assign(new Visitor(url), { cookies: new Map(Object.entries(cookies)) });
}

test.each([
  ['a password', 0],
  ['a passkey', 1],
])('the cookie of a session that %s opened keeps its member signed in', async (_, index) => {
  expect((await browserWith(held.browsers[index]).ask('GET /session')).me.name).toBe('Ann');
});

test('its token is no longer stored, and without its signature, as in an earlier backup, it opens nothing', async () => {
  const name = '__Secure-fairgammon.session_token';
  const [token] = held.browsers[0][name].split('.');
  expect(JSON.stringify(await server.context.database.prisma.memberSession.findMany())).not.toContain(token);
  expect(await browserWith({ [name]: token }).ask('GET /session')).toEqual({ me: null });
});

test('the seat that a session took is still its own', async () => {
  expect((await clientInTest({ server: url, ...held.ticket })).view.seat).toBe('white');
});

test('a stored passkey signs in', async () => {
  const phone = new Visitor(url);
  const options = await phone.ask('POST /session/passkey/options');
  await phone.ask('POST /session/passkey', {
    response: assertion(held.passkey, options, held.settings.PUBLIC_URL),
  });
  expect((await phone.ask('GET /me/account')).passkeys).toMatchObject([{ label: 'Phone' }]);
});

test('a stored password signs in, under a name that is now told from another', async () => {
  expect((await signUp(url, 'सोनल')).me.name).toBe('सोनल');
  await expect(signUp(url, 'सुनील')).rejects.toThrow('name-taken');
  expect((await new Visitor(url).signIn('सुनील', 'ｗide пароль')).me.name).toBe('सुनील');
});

test('a measure has the reason with which it was imposed', async () => {
  expect((await new Visitor(url).signIn('Rude')).me).toMatchObject({
    silencedFor: 'insults',
    suspendedFor: null,
    notice: 'time served',
  });
});

test('a stored recovery code works', async () => {
  const body = { name: 'Ann', code: held.recoveryCode, password: 'a new password' };
  expect((await new Visitor(url).ask('POST /session/recovery', body)).me.name).toBe('Ann');
});
