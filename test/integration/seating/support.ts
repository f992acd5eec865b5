import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const KEYS = { club: 'key-of-the-club-0123456789', studio: 'key-of-the-studio-0123456789' };
export const SERVICE_KEYS = `club:${KEYS.club},studio:${KEYS.studio}`;

export const REQUEST = {
  white: { name: 'Ann', ref: 'user-1' },
  black: { name: 'Боб', ref: 'user-2' },
  variant: 'backgammon',
  length: 1,
  ref: 'round 1, table 4',
};

export function newSecret() {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

/** What `checkIn` and `waitForMatch` take, for each seat. */
export function seatsOf(server, { id: pairing, seats }) {
  return {
    white: { server, pairing, token: seats.white.token },
    black: { server, pairing, token: seats.black.token },
  };
}

/** A webhook receiver on loopback. `answer` gives the status for each call, or nothing to leave it hanging. */
export async function startReceiver(answer = (_call) => 204) {
  const receiver = {
    url: '',
    calls: [],
    answer,
    headers: { location: '/elsewhere' },
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const call = { path: request.url, headers: request.headers, body };
    call.status = receiver.answer(call);
    receiver.calls.push(call);
    if (call.status) response.writeHead(call.status, receiver.headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  receiver.url = `http://127.0.0.1:${server.address().port}/hook`;
  return receiver;
}
