import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { makeCertificate } from '../../support/daemons.js';
import { serverInTest } from '../../support/installation.js';
import { rawSocket } from '../../support/players.js';
import { refusal } from '../db/support/databases.js';

const start = (settings, log) => serverInTest(settings, { log });

test('with a certificate, pages and sockets go over TLS @programs', async () => {
  const files = makeCertificate();
  const { url } = await start(files);
  const ca = readFileSync(files.TLS_CERT);
  const [response] = await once(get(`${url}/healthz`, { ca }), 'response');
  expect(response.resume().statusCode).toBe(200);
  expect(response.headers['strict-transport-security']).toContain('max-age');
  const raw = await rawSocket(url, 'unknown', { ca, origin: url });
  expect((await raw.ask({ type: 'hello' })).error.code).toBe('not-found');
});

test('a certificate that cannot be used stops the start, with the cause @programs', async () => {
  const [files, others] = [makeCertificate(), makeCertificate()];
  writeFileSync(others.TLS_CERT, 'not a certificate');
  for (const [change, cause] of [
    [{ TLS_KEY: '' }, /set both TLS_CERT and TLS_KEY/],
    [{ TLS_KEY: `${files.TLS_KEY}.gone` }, /no such file/],
    [{ TLS_KEY: others.TLS_KEY }, /PEM files.*mismatch/],
    [{ TLS_CERT: others.TLS_CERT }, /PEM files/],
  ]) {
    expect(await refusal(start({ ...files, ...change }))).toMatch(cause);
  }
});

test.each([
  ['on loopback', () => ({}), false],
  ['on every address', () => ({ HOST: '0.0.0.0' }), true],
  ['behind a proxy', () => ({ HOST: '0.0.0.0', TRUST_PROXY: 'loopback' }), false],
  ['with TLS @programs', () => ({ HOST: '0.0.0.0', ...makeCertificate() }), false],
])('the warning about plain HTTP, %s', async (_, settings, warns) => {
  const lines = [];
  await start(settings(), pino({ level: 'warn' }, { write: (line) => lines.push(line) }));
  expect(lines.some((line) => line.includes('plain HTTP'))).toBe(warns);
});
