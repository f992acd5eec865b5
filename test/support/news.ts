import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

/** Follows topics as a page does, with a visitor's cookies and address if it is given one. */
export async function follow(server: string, watch, visitor?) {
  const headers = visitor && { cookie: visitor.cookie, 'x-forwarded-for': visitor.address };
  const socket = new WebSocket(`${server.replace('http', 'ws')}/api/v1/news`, { headers });
  onTestFinished(() => socket.terminate());
  const heard = [];
  socket.on('message', (data) => heard.push(...JSON.parse(data).changed));
  await once(socket, 'open');
  socket.send(JSON.stringify({ watch: watch.map((one) => (one.topic ? one : { topic: one })) }));
  await once(socket, 'message');
  const atStart = heard.splice(0);
  return {
    socket,
    atStart,
    heard,
    /** Waits for news of a topic, and forgets all that has been heard. */
    async hears(topic) {
      await expect.poll(() => heard, { interval: 10 }).toContain(topic);
      heard.length = 0;
    },
  };
}
