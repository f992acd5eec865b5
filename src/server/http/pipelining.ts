import type { Server } from 'node:http';
import type { Socket } from 'node:net';

/** Browsers and proxies send a connection's next request only once they have the last answer. */
export const MOST_PIPELINED = 4;

/** Answers leave a connection in order, so even a refusal would stay in memory behind a request that waits. */
export function limitPipelining(server: Server): void {
  const unanswered = new WeakMap<Socket, number>();
  const count = (socket: Socket, change: number): number => {
    const total = (unanswered.get(socket) ?? 0) + change;
    unanswered.set(socket, total);
    return total;
  };

  server.prependListener('request', ({ socket }, response) => {
    // Over TLS, a client can have an answer a moment before it counts as finished here.
    if (count(socket, 1) > MOST_PIPELINED + 1) socket.destroy();
    response.once('finish', () => count(socket, -1));
  });
}
