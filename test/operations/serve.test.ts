import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLOSE } from '../../src/game/protocol/index.js';
import { postgresUrl, scratchDirectory } from '../integration/db/support/databases.js';
import { processInTest } from '../support/installation.js';
import { rawSocket, ticketsFor } from '../support/players.js';
import { runCli, steadyPort } from '../support/processes.js';

function expectStopped({ status, stderr }, cause) {
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
}

test('a second process is refused; SIGTERM sends clients on, and waits for no idle connection', async () => {
  const folder = scratchDirectory();
  const server = await processInTest(folder);
  expectStopped(await runCli(folder, ['serve']), /Another process is using the data directory/);

  const { id, white } = await ticketsFor(server.url);
  const idle = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  await once(idle, 'connect');
  const raw = await rawSocket(server.url, id);
  await raw.ask({ type: 'hello', token: white.token });

  expect(await server.kill('SIGTERM')).toBe(0);
  expect(await raw.closed).toBe(CLOSE.restarting);
  expect(server.output).toMatch(/"draining".*"stopped"/s);
  expect(readdirSync(join(folder, 'data')).filter((name) => name.startsWith('db.'))).toEqual([]);
});

test.runIf(existsSync('/dev/full'))(
  'a log on a full disk neither ends the process nor holds up its exit',
  () => {
    const script = `import { createLog } from '${new URL('../../dist/server/node/log.js', import.meta.url)}';
    const log = createLog({ LOG_LEVEL: 'info' });
    for (let line = 0; line < 200; line++) log.info('x'.repeat(10_000));
    setTimeout(() => process.exit(0), 100);`;
    const stdio = ['ignore', openSync('/dev/full', 'w'), 'inherit'];
    const options = { stdio, timeout: 30_000, killSignal: 'SIGKILL' };
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', script], options).status).toBe(0);
  },
);

test.each([
  ['is malformed', () => 'mysql://ann:hunter2@127.0.0.1/x', /DATABASE_URL is not of the form/],
  [
    'names no server',
    (port) => `postgresql://ann:hunter2@127.0.0.1:${port}/x`,
    /Cannot connect.*ECONNREFUSED/,
  ],
])('a DATABASE_URL that %s stops the start, and is not quoted', async (_, urlWith, cause) => {
  const folder = scratchDirectory();
  const result = await runCli(folder, ['serve'], { DATABASE_URL: urlWith(await steadyPort()) });
  expectStopped(result, cause);
  expect(result.stdout + result.stderr).not.toContain('hunter2');
  expect(readdirSync(folder)).toEqual([]);
});

test('a DATABASE_URL that names no database says what to create @postgres', async (context) => {
  const DATABASE_URL = `${await postgresUrl(context)}_typo`;
  expectStopped(await runCli(scratchDirectory(), ['serve'], { DATABASE_URL }), /Create that database/);
});
