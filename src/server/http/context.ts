import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import ipaddr from 'ipaddr.js';
import * as z from 'zod';
import { matchIdSchema } from '../../game/protocol/index.js';
import type { Config } from '../config.js';

export type App = FastifyInstance<
  Server,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const matchParams = z.object({ id: matchIdSchema });

/** For a hook that runs before the parameters are checked. */
export function matchIdOf({ params }: FastifyRequest): string {
  return matchParams.safeParse(params).data?.id ?? '';
}

/** Where players find this server. */
export function publicOrigin({ PUBLIC_URL }: Config, { protocol, host }: FastifyRequest): string {
  return PUBLIC_URL ?? `${protocol}://${host}`;
}

/** What limits count a request against. One subscriber has a whole IPv6 `/64`, so that is one address. */
export function addressOf({ ip }: Pick<FastifyRequest, 'ip'>): string {
  if (!ip.includes(':') || !ipaddr.IPv6.isValid(ip)) return ip;
  const address = ipaddr.IPv6.parse(ip);
  if (address.isIPv4MappedAddress()) return address.toIPv4Address().toString();
  return new ipaddr.IPv6(address.parts.fill(0, 4)).toString();
}

export function bearerToken({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

/** For a scope whose answers are private, or out of date at once. */
export function forbidCaching(app: App): void {
  app.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
}

export function languageOf({ url, headers }: FastifyRequest): 'en' | 'ru' {
  const asked = /[?&]lang=(\w+)/.exec(url)?.[1] ?? headers['accept-language'];
  return asked?.startsWith('ru') ? 'ru' : 'en';
}
