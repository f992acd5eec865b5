import { tmpdir } from 'node:os';
import { fastify } from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../../support/processes.js';

test('a page that answers in place of the server, as a sign-in proxy does, is named', async () => {
  const proxy = fastify().all('*', (_request, reply) => reply.type('text/html').send('<h1>Sign in</h1>'));
  const url = await proxy.listen({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => proxy.close());
  expect(await runCli(tmpdir(), ['admin', 'inspect', '1', '--url', url, '--token', 'secret'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not that of a Fairgammon server'),
  });
});
