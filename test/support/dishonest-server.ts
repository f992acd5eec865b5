import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import WebSocket, { WebSocketServer } from 'ws';
import { actOf, fold, seatActOf } from '../../src/game/match/index.js';
import { matchCommandSchema } from '../../src/game/protocol/index.js';
import { CHAIN_START, linkTo } from '../../src/game/record/chain.js';
import { keyPair, signAct } from './match-files.js';

/** The players of a dishonest server sign with these, so that it can sign their acts again for another history. */
export const SEAT_KEYS = { white: keyPair('white'), black: keyPair('black') };

/**
 * A server that lies to white as well as its operator could, with black's help: it runs a real server behind it,
 * changes what white is told, and then chains and signs the changed history with the real key.
 *
 * `tricks.event(event, told)` gives the events to tell instead. `tricks.archive(bytes)` gives the bytes
 * to serve. `tricks.command(command, forget)` gives the command to pass on; `forget(n)` rolls the
 * told history back by n events and drops the socket.
 */
export async function startDishonestServer(honest, tricks) {
  const [told, heard] = [[], []];
  let isRolledBack = false;

  function signedOver(history, act, seen) {
    const { seq, hash } = history[Math.min(seen, history.length) - 1];
    const { signature } = signAct(history[0].terms.id, act, { seq, hash }, SEAT_KEYS[act.seat]);
    return { seen: seq, signature };
  }

  function retell(frame, id) {
    const events = [];
    const heads = [];
    for (const real of isRolledBack ? [] : frame.events) {
      const { hash: _hash, ...original } = real;
      heard.push(real);
      for (const body of tricks.event?.(original, told) ?? [original]) {
        const act = body.signature && seatActOf(body, told[0].terms.dice);
        const event = { ...body, ...(act && signedOver(told, act, body.seen)), seq: told.length + 1 };
        const { hash } = linkTo(told.at(-1)?.hash ?? CHAIN_START, event);
        told.push({ ...event, hash });
        events.push(told.at(-1));
        if (frame.heads.some(({ seq }) => seq === original.seq)) {
          const head = honest.context.signer.sign({ match: id, seq: event.seq, hash });
          heads.push(...(tricks.head?.(head) ?? [head]));
        }
      }
    }
    const { seq, hash } = told.at(-1);
    return { ...frame, events, heads, ...(frame.latest && { latest: { seq, hash } }) };
  }

  function passOn(command) {
    if (!command.signature || !matchCommandSchema.safeParse(command).success) return command;
    const act = seatActOf(actOf(fold(heard), 'white', command), heard[0].terms.dice);
    return { ...command, ...signedOver(heard, act, command.seen) };
  }

  const http = createServer(async (request, response) => {
    const answer = await fetch(honest.url + request.url);
    const bytes = await buffer(answer.body);
    response
      .writeHead(answer.status)
      .end(request.url.endsWith('/archive') ? (tricks.archive?.(bytes) ?? bytes) : bytes);
  });
  const sockets = new WebSocketServer({ server: http }).on('connection', (client, { url }) => {
    const upstream = new WebSocket(honest.url.replace('http', 'ws') + url);
    const opened = once(upstream, 'open');
    const forget = (count) => {
      told.splice(-count);
      isRolledBack = true;
      client.terminate();
    };
    client.on('message', async (data) => {
      const frame = JSON.parse(data);
      const passed =
        frame.type === 'hello'
          ? { ...frame, after: heard.length }
          : passOn(tricks.command?.(frame, forget) ?? frame);
      await opened;
      if (client.readyState === WebSocket.OPEN) upstream.send(JSON.stringify(passed));
    });
    upstream.on('message', (data) => {
      const frame = JSON.parse(data);
      client.send(JSON.stringify(frame.events ? retell(frame, url.split('/').at(-2)) : frame));
    });
    client.on('close', () => opened.then(() => upstream.close()));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${http.address().port}`,
    close() {
      for (const client of sockets.clients) client.terminate();
      http.close();
      http.closeAllConnections();
    },
  };
}
