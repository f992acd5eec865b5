import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { RETRY, request, requestJson } from '../../../src/sdk/http.js';

/** A server that gives these answers in turn, and the last from then on. */
async function serve(...answers) {
  const bodies = [];
  const server = createServer(async (incoming, response) => {
    bodies.push((await incoming.toArray()).join(''));
    (answers[bodies.length - 1] ?? answers.at(-1))(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: new URL(`http://127.0.0.1:${server.address().port}/`), bodies };
}

const fine = (response) => response.end('{"ok":true}');
const stalled = (response) => response.writeHead(200, { 'content-length': 99 }).write('{"ok"');
const cutOff = (response) =>
  response.writeHead(200, { 'content-length': 99 }).write('{"ok"', () => response.destroy());
const badGateway = (response) => response.writeHead(502).end('<h1>Bad Gateway</h1>');
const refusing = (error) => (response) => response.writeHead(409).end(JSON.stringify({ error }));

test.each([
  ['is cut off', cutOff],
  ['stalls', stalled],
  ["is a proxy's error page", badGateway],
])('an answer that %s is no answer, and is asked for again only where that is safe', async (_, answer) => {
  const post = { method: 'POST', json: { a: 1 }, timeout: 700 };
  const { url, bodies } = await serve(answer, answer, fine);
  await expect(request(url, post)).rejects.toMatchObject({ code: 'unreachable', retryable: true });
  expect(bodies).toHaveLength(1);
  expect(await requestJson(url, { ...post, ...RETRY })).toEqual({ ok: true });
  expect(bodies).toEqual(Array(3).fill('{"a":1}'));
});

test("a refusal keeps the server's words, and is repeated only if it may pass", async () => {
  const full = { code: 'match-full', message: 'Both seats are taken.', retryable: false };
  const busy = { code: 'unavailable', message: 'Try again.', retryable: true };
  const { url, bodies } = await serve(refusing(busy), refusing(full), fine);
  await expect(request(url, RETRY)).rejects.toMatchObject({ name: 'FairgammonError', ...full });
  expect(bodies).toHaveLength(2);
});

test('a page in place of JSON is a clear error', async () => {
  const { url } = await serve((response) => response.end('<h1>Sign in to the hotel network</h1>'));
  await expect(requestJson(url)).rejects.toThrow('not that of a Fairgammon server');
});

test('a token may end in a line break, and one that was mangled on its way is refused with the cause', async () => {
  const { url, bodies } = await serve(fine);
  await expect(request(url, { token: '«fgm_secret»' })).rejects.toThrow('only ASCII');
  expect(bodies).toEqual([]);
  expect(await requestJson(url, { token: 'fgm_secret\r\n' })).toEqual({ ok: true });
});
