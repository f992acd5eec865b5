import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { getMatchFile, getSite } from '../../../src/entry/client.js';

async function serving(answer) {
  const server = createServer((_request, response) => answer(response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test('an answer that breaks off in its body is asked for again', async () => {
  let answers = 0;
  const url = await serving((response) =>
    answers++ === 0 ? response.write('the wh', () => response.destroy()) : response.end('the whole log'),
  );
  expect(await getMatchFile(url, 'id', 'log')).toBe('the whole log');
});

test.each(['<html>Another site</html>', '{}'])('the answer %s is refused, with its address', async (body) => {
  const url = await serving((response) => response.end(body));
  await expect(getSite(url)).rejects.toMatchObject({
    name: 'FairgammonError',
    code: 'malformed',
    message: expect.stringContaining(url),
  });
});
