import { ECDH } from 'node:crypto';
import { DONE, doneSchema } from '../../api/accounts.js';
import { endpointSchema, pushKeySchema, subscriptionSchema } from '../../api/push.js';
import { API, RefusedError } from '../../game/protocol/index.js';
import { type App, failures, forbidCaching, publicOrigin, routesOf } from '../http/context.js';
import { nativeSha256 } from '../keys/secrets.js';
import type { PushContext } from './push.js';
import { isPushService } from './push-services.js';
import { subscribe } from './subscriptions.js';

const about = routesOf('notifications');
const done = { 200: doneSchema, ...failures };
/** Enough for a hall in which everybody opens the site at once. */
const SUBSCRIPTIONS_PER_MINUTE = 600;

function requirePublicKey(p256dh: string): void {
  try {
    ECDH.convertKey(p256dh, 'prime256v1', 'base64url');
  } catch {
    throw new RefusedError({ code: 'malformed', message: '"keys.p256dh" is not a P-256 public key.' });
  }
}

export function pushRoutes(app: App, context: PushContext): void {
  const { config, database, members, push, pushStandIn } = context;
  forbidCaching(app);

  app.get(
    `${API}/push`,
    {
      schema: {
        ...about('getPushKey', 'The key with which a browser subscribes'),
        response: { 200: pushKeySchema, ...failures },
      },
    },
    async () => ({ publicKey: await push.vapid.publicKey() }),
  );

  app.post(
    `${API}/push/subscribe`,
    {
      config: { rateLimit: { max: SUBSCRIPTIONS_PER_MINUTE } },
      schema: {
        ...about('subscribe', 'Have this browser called for its tokens, and for the member who is signed in'),
        description: 'Repeat it to renew the subscription, or to change its language or tokens.',
        body: subscriptionSchema,
        response: done,
      },
    },
    async (request) => {
      const { endpoint, keys } = request.body;
      if (!isPushService(endpoint, pushStandIn))
        throw new RefusedError({
          code: 'malformed',
          message: 'Notifications go only to the push services of Google, Mozilla, Apple and Microsoft.',
        });
      requirePublicKey(keys.p256dh);
      const site = URL.parse(publicOrigin(config, request))?.host;
      if (!site) throw new RefusedError({ code: 'malformed', message: 'The Host header names no host.' });
      const caller = await members.caller(request);
      if (caller?.isProgram)
        throw new RefusedError({
          code: 'forbidden',
          message: "A program's token cannot subscribe to notifications.",
        });
      await subscribe(context, request.body, site, caller);
      return DONE;
    },
  );

  app.post(
    `${API}/push/unsubscribe`,
    {
      schema: { ...about('unsubscribe', 'Stop calling this browser'), body: endpointSchema, response: done },
    },
    async ({ body }) => {
      await database.prisma.pushSubscription.deleteMany({ where: { id: nativeSha256(body.endpoint) } });
      return DONE;
    },
  );
}
