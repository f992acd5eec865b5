import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { API, RefusedError } from '../../game/protocol/index.js';
import { inclusionSchema } from '../../game/record/public-log/inclusion.js';
import { parseTilePath } from '../../game/record/public-log/tiles.js';
import { type App, failures, fileResponse, matchParams } from '../http/context.js';
import type { PlayContext } from '../play/index.js';
import type { PublicLog } from './public-log.js';

const TEXT = 'text/plain; charset=utf-8';
const BYTES = 'application/octet-stream';
/** Briefly, since a restored server uses the same paths for a new log. */
const TILE_CACHING = 'max-age=60';

const tags = ['public log'];

function publish(reply: FastifyReply, type: string, caching: string, content: string | Buffer): FastifyReply {
  const headers = { 'cache-control': caching, 'access-control-allow-origin': '*' };
  return reply.type(type).headers(headers).send(content);
}

export function logRoutes(app: App, context: PlayContext, log: PublicLog): void {
  const about = (operationId: string, summary: string, type: string): object => ({
    tags,
    operationId,
    summary,
    response: fileResponse(summary, type),
  });

  app.get(
    `${API}/log/key`,
    { schema: about('getLogKey', "The log's verifier key", TEXT) },
    (_request, reply) => publish(reply, TEXT, 'no-cache', log.verifierKey),
  );

  app.get(
    `${API}/log/checkpoint`,
    { schema: about('getLogCheckpoint', "The log's size and root, signed", TEXT) },
    async (_request, reply) => publish(reply, TEXT, 'no-cache', await log.checkpoint()),
  );

  app.get(
    `${API}/log/tile/*`,
    { schema: { hide: true, params: z.object({ '*': z.string() }) } },
    async ({ params }, reply) => {
      const tile = parseTilePath(`tile/${params['*']}`);
      const bytes = tile && (await log.tile(tile));
      if (!bytes) throw new RefusedError({ code: 'not-found', message: 'The log has no such tile.' });
      return publish(reply, BYTES, TILE_CACHING, Buffer.from(bytes));
    },
  );

  app.get(
    `${API}/matches/:id/inclusion`,
    {
      schema: {
        tags,
        operationId: 'getInclusion',
        summary: "An ended match's place in the public log, with a proof",
        params: matchParams,
        response: { 200: inclusionSchema, ...failures },
      },
    },
    async ({ params }) => {
      const { number, state } = await context.store.require(params.id);
      if (state !== 'ended')
        throw new RefusedError({
          code: 'match-running',
          message: 'A match enters the log when it has ended.',
        });
      const inclusion = await log.inclusionOf(number);
      if (!inclusion)
        throw new RefusedError({
          code: 'not-now',
          message: 'The match is not in the log yet. Ask again in a second.',
        });
      return inclusion;
    },
  );
}
