import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands before a server on loopback, and holds every byte back for this long in each direction. */
export async function slowLink(server: string, delayMs: number): Promise<{ url: string; close(): void }> {
  const pass = (from: Socket, to: Socket): void => {
    from.setNoDelay().on('error', () => {});
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), delayMs));
    from.on('close', () => setTimeout(() => to.destroy(), delayMs));
  };
  const listener = createServer((client) => {
    const upstream = connect(Number(new URL(server).port), '127.0.0.1');
    pass(client, upstream);
    pass(upstream, client);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}`,
    close: () => listener.close(),
  };
}
