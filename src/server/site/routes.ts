import { BlockList, isIPv6 } from 'node:net';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { pageParams, pageSchema } from '../../api/pages.js';
import { publicKeysSchema, refused, siteSchema } from '../../game/protocol/index.js';
import { LANGUAGES } from '../../platform/translate.js';
import { apiOf, failures, fileResponse } from '../http/api.js';
import type { App } from '../http/context.js';
import { isSecureRequest } from '../http/secure-request.js';
import type { PlayContext } from '../play/index.js';
import type { OperatorPages } from './operator-pages.js';

const okSchema = z.object({ status: z.literal('ok') });
const OK = { status: 'ok' } as const;

/** Probes come often and from few addresses, so they are neither limited nor logged. */
const probe = { config: { rateLimit: false }, logLevel: 'warn' } as const;

const PRIVATE_NETWORKS = new BlockList();
for (const subnet of [
  '127.0.0.0/8',
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::1/128',
  'fc00::/7',
]) {
  const [address = '', bits] = subnet.split('/');
  PRIVATE_NETWORKS.addSubnet(address, Number(bits), isIPv6(address) ? 'ipv6' : 'ipv4');
}

/** A proxy is on a private network too, and brings the whole world with it. */
function isFromPrivateNetwork({ headers, socket: { remoteAddress = '' } }: FastifyRequest): boolean {
  const isProxied = ['x-forwarded-for', 'x-forwarded-proto', 'forwarded'].some((name) => name in headers);
  return !isProxied && PRIVATE_NETWORKS.check(remoteAddress, isIPv6(remoteAddress) ? 'ipv6' : 'ipv4');
}

export function siteRoutes(app: App, context: PlayContext, pages: OperatorPages): void {
  const { config, database, uptime, metrics, members } = context;
  const api = apiOf(app, 'site');

  api.get('/site', {
    operationId: 'getSite',
    summary: 'What this server offers',
    response: siteSchema,
    handler: async (request) => ({
      name: config.SITE_NAME,
      schemes: config.DICE_SCHEMES,
      supportAddress: config.SUPPORT_ADDRESS ?? null,
      matchCreation: config.MATCH_CREATION,
      members: members.isOffered,
      needsInvitation: config.SIGN_UP === 'invited',
      pages: await pages.names(),
      takesPasswords: isSecureRequest(config, request),
    }),
  });

  api.get('/pages/:name', {
    operationId: 'getPage',
    summary: "The site's privacy statement, its rules, or how to reach whoever runs it",
    params: pageParams,
    querystring: z.object({ lang: z.enum(LANGUAGES).default('en') }),
    response: pageSchema,
    async handler({ params: { name }, query: { lang } }) {
      const page = await pages.find(name, lang);
      if (page) return page;
      throw refused('not-found', `This site has no page "${name}".`);
    },
  });

  apiOf(app, 'evidence').get('/keys', {
    operationId: 'getPublicKeys',
    summary: 'Every key that this server has signed with, newest first',
    response: publicKeysSchema,
    async handler() {
      const keys = await database.prisma.publicKey.findMany({ orderBy: { createdAt: 'desc' } });
      return { keys: keys.map((key) => ({ ...key, createdAt: key.createdAt.toISOString() })) };
    },
  });

  const tags = ['operations'];
  app.get(
    '/healthz',
    {
      ...probe,
      schema: { tags, operationId: 'getHealth', summary: 'The process answers', response: { 200: okSchema } },
    },
    async () => OK,
  );

  app.get(
    '/readyz',
    {
      ...probe,
      schema: {
        tags,
        operationId: 'getReadiness',
        summary: 'The node can store moves',
        response: { 200: okSchema, ...failures },
      },
    },
    async () => {
      if (uptime.isSettled) return OK;
      throw refused('unavailable', 'The database does not take writes.');
    },
  );

  app.get(
    '/metrics',
    {
      ...probe,
      schema: {
        tags,
        operationId: 'getMetrics',
        summary: 'Prometheus metrics',
        response: { 200: fileResponse('The text format of Prometheus', 'text/plain'), ...failures },
      },
    },
    async (request, reply) => {
      if (config.METRICS === 'private' && !isFromPrivateNetwork(request)) {
        const message =
          'Metrics are given only to a private network, and not through a proxy, unless METRICS is public.';
        throw refused('not-found', message);
      }
      return reply.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    },
  );
}
