// What one address can make a node hold in memory.
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/game/protocol/index.js';
import { readConfig } from '../../../src/server/config.js';
import { MOST_BODY_VALUES } from '../../../src/server/http/bodies.js';
import { MOST_PIPELINED } from '../../../src/server/http/pipelining.js';
import { LARGE_BODY_BYTES_PER_MINUTE } from '../../../src/server/http/rate-limits.js';
import { createLog } from '../../../src/server/node/log.js';
import { serverInTest, serverWithClock } from '../../support/installation.js';
import { follow } from '../../support/news.js';
import { SETTINGS, Visitor } from '../accounts/support.js';

const NAMES = 'POST /tournaments/0123456789abcdef/names';
const MATCH = { name: 'Ann', variant: 'backgammon', length: 1 };

test('a body with too many values is refused for that, and one with many faults for the first', async () => {
  const visitor = new Visitor((await serverInTest(SETTINGS)).url);
  const send = (count) => visitor.ask(NAMES, { names: Array(count).fill({}) });
  await expect(send(MOST_BODY_VALUES - 1)).rejects.toThrow('at most 20000 JSON values');
  await expect(send(MOST_BODY_VALUES - 2)).rejects.toThrow('body/names Too big');
  await expect(send(1000)).rejects.toThrow(/^malformed: body\/names\/0 [^/]+$/);
});

test('past its bytes for the minute, an address is refused large bodies and nothing else', async () => {
  const { url, clock } = await serverWithClock(SETTINGS);
  const [busy, body] = [new Visitor(url), { text: 'Ann', padding: ' '.repeat(380_000) }];
  const statusFor = async (visitor) => (await visitor.send(NAMES, body)).status;
  const allowed = Math.floor(LARGE_BODY_BYTES_PER_MINUTE / JSON.stringify(body).length);
  for (let sent = 0; sent < allowed; sent++) expect(await statusFor(busy)).toBe(401);
  const refusal = await busy.send(NAMES, body);
  expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '60']);
  expect(await busy.ask('POST /matches', MATCH)).toMatchObject({ seat: 'white' });
  expect(await statusFor(new Visitor(url))).toBe(401);
  clock.skip(60_000);
  expect(await statusFor(busy)).toBe(401);
});

test('a connection may send only so many requests ahead of their answers', async () => {
  const { port } = new URL((await serverInTest()).url);
  const request = 'GET /api/v1/site HTTP/1.1\r\nhost: localhost\r\n';
  async function answersTo(count) {
    const socket = connect(Number(port), '127.0.0.1');
    socket.write(`${`${request}\r\n`.repeat(count - 1)}${request}connection: close\r\n\r\n`);
    return (await text(socket)).split('HTTP/1.1 200').length - 1;
  }
  // One more than a client may have under way, since over TLS the server learns late that an answer has left.
  expect(await answersTo(MOST_PIPELINED + 1)).toBe(MOST_PIPELINED + 1);
  expect(await answersTo(MOST_PIPELINED + 2)).toBe(0);
});

test("a frame that is too large for a news socket is not logged as the server's error", async () => {
  const logged = [];
  const log = createLog(readConfig({ LOG_LEVEL: 'warn' }), { write: (line) => logged.push(line) });
  const { url } = await serverInTest({}, { log });
  const { socket } = await follow(url, ['lobby']);
  socket.send('x'.repeat(LIMITS.frameBytes + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  expect(logged).toEqual([]);
});
