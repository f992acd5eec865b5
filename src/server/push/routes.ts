import { ECDH } from 'node:crypto';
import { endpointSchema, pushKeySchema, subscriptionSchema } from '../../api/push.js';
import { sha256Hex } from '../../game/dice/index.js';
import { refused } from '../../game/protocol/index.js';
import { apiOf } from '../http/api.js';
import { type App, forbidCaching, publicOrigin } from '../http/context.js';
import type { PushContext } from './push.js';
import { isPushService } from './push-services.js';
import { subscribe } from './subscriptions.js';

/** Enough for a hall in which everybody opens the site at once. */
const SUBSCRIPTIONS_PER_MINUTE = 600;

function requirePublicKey(p256dh: string): void {
  try {
    ECDH.convertKey(p256dh, 'prime256v1', 'base64url');
  } catch {
    throw refused('malformed', '"keys.p256dh" is not a P-256 public key.');
  }
}

export function pushRoutes(app: App, context: PushContext): void {
  const api = apiOf(app, 'notifications');
  const { config, database, members, push, pushStandIn } = context;
  forbidCaching(app);

  api.get('/push', {
    operationId: 'getPushKey',
    summary: 'The key with which a browser subscribes',
    response: pushKeySchema,
    handler: async () => ({ publicKey: await push.vapid.publicKey() }),
  });

  api.post('/push/subscribe', {
    operationId: 'subscribe',
    summary: 'Have this browser called for its tokens, and for the member who is signed in',
    description: 'Repeat it to renew the subscription, or to change its language or tokens.',
    config: { rateLimit: { max: SUBSCRIPTIONS_PER_MINUTE } },
    body: subscriptionSchema,
    async handler(request) {
      const { endpoint, keys } = request.body;
      if (!isPushService(endpoint, pushStandIn))
        throw refused(
          'malformed',
          'Notifications go only to the push services of Google, Mozilla, Apple and Microsoft.',
        );
      requirePublicKey(keys.p256dh);
      const site = URL.parse(publicOrigin(config, request))?.host;
      if (!site) throw refused('malformed', 'The Host header names no host.');
      const caller = await members.caller(request);
      if (caller?.isProgram)
        throw refused('forbidden', "A program's token cannot subscribe to notifications.");
      await subscribe(context, request.body, site, caller);
    },
  });

  api.post('/push/unsubscribe', {
    operationId: 'unsubscribe',
    summary: 'Stop calling this browser',
    body: endpointSchema,
    async handler({ body }) {
      await database.prisma.pushSubscription.deleteMany({ where: { id: sha256Hex(body.endpoint) } });
    },
  });
}
