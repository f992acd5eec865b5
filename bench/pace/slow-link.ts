import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Lighthouse's "slow 4G". */
const ROUND_TRIP_MS = 150;
const BITS_PER_SECOND = { down: 1_600_000, up: 750_000 };
const PACKET_BYTES = 1460;
/** A timer fires late, so a packet is queued a little before the wire is free. */
const TIMER_SLACK_MS = 3;

export interface SlowLink {
  readonly url: string;
  /** While it is false, bytes pass at once. */
  isSlow: boolean;
  close(): void;
}

/** One direction of a link. Gives the time at which a packet that is queued now will have left. */
function wireOf(bitsPerSecond: number): (bytes: number) => number {
  let freeAt = 0;
  return (bytes) => {
    freeAt = Math.max(freeAt, performance.now()) + (bytes * 8000) / bitsPerSecond;
    return freeAt;
  };
}

async function sleepUntil(time: number): Promise<void> {
  if (time > performance.now()) await sleep(time - performance.now());
}

/**
 * Stands before a server on loopback. It passes TCP, so it slows a WebSocket and a TLS handshake like all else.
 * Its connections take turns, packet by packet. It loses nothing, and has no slow start.
 */
export async function slowLink(server: string): Promise<SlowLink> {
  const [up, down] = [wireOf(BITS_PER_SECOND.up), wireOf(BITS_PER_SECOND.down)];
  const pass = async (from: Socket, to: Socket, wire: typeof up): Promise<void> => {
    let delivered: Promise<unknown> = Promise.resolve();
    const deliver = (time: number, packet: Buffer): void => {
      delivered = delivered.then(() => sleepUntil(time)).then(() => to.write(packet));
    };
    for await (const bytes of from.iterator({ destroyOnReturn: false })) {
      for (let start = 0; start < bytes.length; start += PACKET_BYTES) {
        const packet = bytes.subarray(start, start + PACKET_BYTES);
        const leftAt = link.isSlow ? wire(packet.length) : Number.NEGATIVE_INFINITY;
        deliver(leftAt + ROUND_TRIP_MS / 2, packet);
        await sleepUntil(leftAt - TIMER_SLACK_MS);
      }
    }
    await delivered;
    to.end();
  };

  const { protocol, port } = new URL(server);
  const listener = createServer({ noDelay: true, allowHalfOpen: true }, async (client) => {
    const upstream = connect({ port: Number(port), host: '127.0.0.1', noDelay: true, allowHalfOpen: true });
    const cut = (): void => void [client.destroy(), upstream.destroy()];
    for (const socket of [client, upstream]) socket.on('error', cut);
    // TCP's own handshake.
    if (link.isSlow) await sleep(ROUND_TRIP_MS);
    await Promise.all([pass(client, upstream, up), pass(upstream, client, down)]).catch(cut);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const link: SlowLink = {
    url: `${protocol}//127.0.0.1:${(listener.address() as AddressInfo).port}`,
    isSlow: true,
    close: () => listener.close(),
  };
  return link;
}
