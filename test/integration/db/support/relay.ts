import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

type State = 'up' | 'down' | 'silent';

/** Stands before PostgreSQL, which other tests share, so that one test can lose it. */
export async function relayTo(target: string): Promise<{ url: string; set(state: State): void }> {
  const url = new URL(target);
  const upstream = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set<Socket>();
  let state: State = 'up';

  const track = (socket: Socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    return socket;
  };
  const server = createServer((client) => {
    track(client);
    if (state === 'down') client.resetAndDestroy();
    if (state === 'up') client.pipe(track(connect(upstream))).pipe(client);
  });
  const set = (next: State) => {
    state = next;
    for (const socket of sockets) {
      if (state === 'down') socket.destroy();
      if (state === 'silent') socket.unpipe().pause();
    }
  };

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    set('down');
    server.close();
  });
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: url.href, set };
}
