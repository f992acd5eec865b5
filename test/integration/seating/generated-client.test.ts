import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateApi } from 'swagger-typescript-api';
import { expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../../support/server.js';
import { KEYS, REQUEST, SERVICE_KEYS } from './support.js';

test('a client that is generated from the OpenAPI document pairs, and reads results @programs', async () => {
  const server = await startTestServer({ SERVICE_KEYS });
  const output = await mkdtemp(join(tmpdir(), 'fairgammon-client-'));
  onTestFinished(() => Promise.all([server.close(), rm(output, { recursive: true })]));
  const spec = await (await fetch(`${server.url}/docs/json`)).json();
  await generateApi({ spec, output, fileName: 'api.ts', silent: true });

  const { Api } = await import(join(output, 'api.ts'));
  // It sends the key only where the document says that one is needed.
  const securityWorker = () => ({ headers: { authorization: `Bearer ${KEYS.club}` } });
  const { api } = new Api({ baseUrl: server.url, securityWorker });
  const { data: pairing, status } = await api.createPairing(REQUEST);
  expect([status, pairing.seats.white.url]).toEqual([
    201,
    expect.stringContaining(`/p/${pairing.id}#token=`),
  ]);
  await api.cancelPairing(pairing.id);
  await expect
    .poll(async () => (await api.listResults()).data.results)
    .toMatchObject([{ pairing: pairing.id, ref: REQUEST.ref, reason: 'cancelled' }]);
});
