import { API, CLOSE } from '../../game/protocol/index.js';
import { repeat } from '../../platform/clock.js';
import { type App, addressOf } from '../http/context.js';
import { requireOwnOrigin } from '../http/socket-origin.js';
import type { Services } from '../services.js';
import { NewsSocket, TICK_MS } from './news-socket.js';

/** These sockets are counted apart from those of matches, so that no number of open pages keeps a player out. */
export function newsRoute(app: App, services: Services): void {
  const { config, steadyClock } = services;
  const byAddress = new Map<string, Set<NewsSocket>>();
  const all = (): NewsSocket[] => [...byAddress.values()].flatMap((sockets) => [...sockets]);

  app.get(
    `${API}/news`,
    { websocket: true, onRequest: requireOwnOrigin(services), schema: { hide: true } },
    (socket, request) => {
      const address = addressOf(request);
      const sockets = byAddress.get(address) ?? new Set();
      if (sockets.size >= config.SOCKETS_PER_ADDRESS) return socket.close(CLOSE.tryLater, 'rate-limited');
      const news = new NewsSocket(services, socket, request);
      byAddress.set(address, sockets.add(news));
      socket.on('close', () => {
        if (sockets.delete(news) && sockets.size === 0) byAddress.delete(address);
      });
    },
  );

  const stopTicking = repeat(steadyClock, TICK_MS, async () => {
    for (const socket of all()) await socket.tick();
  });
  app.addHook('preClose', async () => {
    for (const socket of all()) socket.close(CLOSE.restarting, 'The server is restarting: reconnect.');
    await stopTicking();
  });
}
