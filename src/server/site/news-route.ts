import { API, CLOSE } from '../../game/protocol/index.js';
import { type App, addressOf } from '../http/context.js';
import { logErrorsQuietly } from '../http/socket-errors.js';
import { requireOwnOrigin } from '../http/socket-origin.js';
import type { Services } from '../services.js';
import { NewsSocket } from './news-socket.js';

/** These sockets are counted apart from those of matches, so that no number of open pages keeps a player out. */
export function newsRoute(app: App, services: Services): void {
  const { config, log } = services;
  const byAddress = new Map<string, Set<NewsSocket>>();

  app.get(
    `${API}/news`,
    { websocket: true, onRequest: requireOwnOrigin(services), schema: { hide: true } },
    (socket, request) => {
      logErrorsQuietly(socket, log);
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

  app.addHook('preClose', async () => {
    const all = [...byAddress.values()].flatMap((sockets) => [...sockets]);
    await Promise.all(all.map((socket) => socket.dismiss()));
  });
}
