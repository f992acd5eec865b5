import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import {
  FEED_START,
  idSchema,
  PAIRING_LIMITS,
  pairingPageSchema,
  pairingQuerySchema,
  pairingRequestSchema,
  pairingSchema,
  pairingTicketSchema,
  type ResultPage,
  resultPageSchema,
} from '../../api/pairings.js';
import { refused } from '../../game/protocol/index.js';
import { bySeat } from '../../game/rules/index.js';
import type { PrismaClient } from '../db/generated/client.js';
import { apiOf } from '../http/api.js';
import { bearerAuth } from '../http/bearer-auth.js';
import { type App, forbidCaching, publicOrigin } from '../http/context.js';
import { requireSecureRequest } from '../http/secure-request.js';
import {
  pairingOf,
  resultOf,
  resultsAfter,
  type SeatingContext,
  tokensOf,
  WITH_RESULT,
} from '../seating/index.js';
import { pair } from './pair.js';

const SERVICE = 'service:';

/** The name of the service that an owner stands for, if it is one. */
export function serviceOf(owner: string): string | undefined {
  return owner.startsWith(SERVICE) ? owner.slice(SERVICE.length) : undefined;
}

/** A cursor is a result's id and not its place, which a restored database would give to another result. */
async function readFeed(prisma: PrismaClient, owner: string, after: string): Promise<ResultPage> {
  const last =
    after === FEED_START
      ? { place: 0 }
      : await prisma.pairingResult.findUnique({ where: { id: after, owner } });
  if (!last) {
    const message =
      '"after" is no cursor of your feed. If the server was restored from a backup, read again from the start.';
    throw refused('malformed', message);
  }
  const results = (await resultsAfter(prisma, last.place ?? 0, PAIRING_LIMITS.pageSize, owner)).map(resultOf);
  return { results, next: results.at(-1)?.id ?? after };
}

const params = z.object({ id: idSchema });
const headers = z.object({
  'idempotency-key': z
    .string()
    .min(1)
    .max(PAIRING_LIMITS.idempotencyKeyLength)
    .optional()
    .describe('Makes the request safe to repeat: it gives the same pairing, with the same tokens'),
});

/** What a host's server may ask, with its key. */
export function hostRoutes(app: App, context: SeatingContext): void {
  const api = apiOf(app, 'hosts', { security: [{ serviceKey: [] }] });
  const { seating, sealer } = context;
  const { prisma } = context.database;
  const admit = bearerAuth(context, context.config.SERVICE_KEYS, 'a service key');
  forbidCaching(app);
  const ownerOf = (request: FastifyRequest): string => request.getDecorator('owner');
  app.decorateRequest('owner', '');
  app.addHook('onRequest', async (request, reply) => {
    requireSecureRequest(context.config, request);
    request.setDecorator('owner', SERVICE + (await admit(request, reply)));
  });

  api.post('/pairings', {
    operationId: 'createPairing',
    summary: 'Pair two players, and get a token and a link for each',
    headers,
    body: pairingRequestSchema,
    status: 201,
    response: pairingTicketSchema,
    async handler(request) {
      const row = await pair(context, ownerOf(request), request.body, request.headers['idempotency-key']);
      const [{ id }, tokens] = [row, tokensOf(sealer, row)];
      const page = `${publicOrigin(context.config, request)}/p/${id}`;
      const seats = bySeat((seat) => ({ token: tokens[seat] ?? '', url: `${page}#token=${tokens[seat]}` }));
      return { id, seats };
    },
  });

  api.get('/pairings', {
    operationId: 'listPairings',
    summary: `Your pairings, ${PAIRING_LIMITS.pageSize} at a time`,
    querystring: pairingQuerySchema,
    response: pairingPageSchema,
    async handler(request) {
      const owner = ownerOf(request);
      const { state, before } = request.query;
      const number = before === undefined ? undefined : { lt: (await seating.find(before, owner)).number };
      const rows = await prisma.pairing.findMany({
        where: { owner, state: state && { in: state === 'playing' ? ['starting', state] : [state] }, number },
        orderBy: { number: 'desc' },
        take: PAIRING_LIMITS.pageSize + 1,
        ...WITH_RESULT,
      });
      const pairings = rows.slice(0, PAIRING_LIMITS.pageSize).map(pairingOf);
      return { pairings, next: (rows.length > pairings.length && pairings.at(-1)?.id) || null };
    },
  });

  api.get('/pairings/:id', {
    operationId: 'getPairing',
    summary: 'One of your pairings',
    params,
    response: pairingSchema,
    handler: async (request) => pairingOf(await seating.find(request.params.id, ownerOf(request))),
  });

  api.post('/pairings/:id/cancel', {
    operationId: 'cancelPairing',
    summary: 'Call off a pairing before its match',
    params,
    response: pairingSchema,
    handler: async (request) => pairingOf(await seating.cancel(request.params.id, ownerOf(request))),
  });

  api.get('/results', {
    operationId: 'listResults',
    summary: `The results of your pairings, ${PAIRING_LIMITS.pageSize} at a time`,
    querystring: z.object({
      after: z
        .string()
        .regex(/^\w{0,64}$/, 'expected the "next" of an earlier answer')
        .optional()
        .describe('The `next` of the last answer. Without it, the feed begins at its start'),
    }),
    response: resultPageSchema,
    handler: (request) => readFeed(prisma, ownerOf(request), request.query.after || FEED_START),
  });
}
