import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import WebSocket, { WebSocketServer } from 'ws';

/**
 * A network between clients and a server. `up(frame, link)` and `down(frame, link)` give the frame to pass on,
 * or nothing to lose it. They may be replaced at any time, and may take time.
 * `link.cut()` closes that socket, and `link.tell(frame)` speaks on it in the server's place. With `keepsClients`,
 * a client does not learn that the server has closed its socket.
 */
export async function goBetween(server) {
  const between = { up: (frame) => frame, down: (frame) => frame, sockets: 0 };
  const http = createServer(async ({ url, headers }, response) => {
    const answer = await fetch(server + url, { headers }).catch(() => new Response('', { status: 502 }));
    response.writeHead(answer.status).end(await buffer(answer.body));
  });
  const sockets = new WebSocketServer({ server: http }).on('connection', (client, { url }) => {
    const upstream = new WebSocket(server.replace('http', 'ws') + url).on('error', () => {});
    const link = {
      number: ++between.sockets,
      cut: () => client.terminate(),
      tell: (frame) => client.send(JSON.stringify(frame)),
    };
    const pipe = (from, to, way, ready) => {
      let queue = ready;
      from.on('message', (data) => {
        queue = queue.then(async () => {
          const frame = await between[way](JSON.parse(data), link);
          if (frame && to.readyState === WebSocket.OPEN) to.send(JSON.stringify(frame));
        });
      });
      from.on('close', (code) => {
        if (way === 'up' || !between.keepsClients)
          queue.then(() => to.close(code >= 4000 ? code : undefined));
      });
    };
    pipe(
      client,
      upstream,
      'up',
      once(upstream, 'open').catch(() => {}),
    );
    pipe(upstream, client, 'down', Promise.resolve());
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const client of sockets.clients) client.terminate();
    http.close().closeAllConnections();
  });
  return Object.assign(between, { url: `http://127.0.0.1:${http.address().port}` });
}
