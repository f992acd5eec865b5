import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { API, refused } from '../../game/protocol/index.js';
import { inclusionSchema } from '../../game/record/public-log/inclusion.js';
import { parseTilePath } from '../../game/record/public-log/tiles.js';
import { apiOf, fileResponse } from '../http/api.js';
import { type App, matchParams } from '../http/context.js';
import type { PlayContext } from '../play/index.js';
import type { PublicLog } from './public-log.js';

const TEXT = 'text/plain; charset=utf-8';
const BYTES = 'application/octet-stream';

function publish(reply: FastifyReply, type: string, caching: string, content: string | Buffer): FastifyReply {
  const headers = { 'cache-control': caching, 'access-control-allow-origin': '*' };
  return reply.type(type).headers(headers).send(content);
}

export function logRoutes(app: App, context: PlayContext, log: PublicLog): void {
  const api = apiOf(app, 'public log');
  const sendCheckpoint = async (reply: FastifyReply): Promise<FastifyReply> =>
    publish(reply, TEXT, 'no-cache', await log.checkpoint());

  api.get('/log/key', {
    operationId: 'getLogKey',
    summary: "The log's verifier key",
    response: fileResponse("The log's verifier key", TEXT),
    handler: (_request, reply) => publish(reply, TEXT, 'no-cache', log.verifierKey),
  });

  api.get('/log/checkpoint', {
    operationId: 'getLogCheckpoint',
    summary: "The log's size and root, signed",
    response: fileResponse("The log's size and root, signed", TEXT),
    handler: (_request, reply) => sendCheckpoint(reply),
  });

  function serveTiles(prefix: string, caching: string): void {
    const schema = { hide: true, params: z.object({ '*': z.string() }) };
    app.get(`${prefix}/tile/*`, { schema }, async ({ params }, reply) => {
      const tile = parseTilePath(`tile/${params['*']}`);
      const bytes = tile && (await log.tile(tile));
      if (!bytes) throw refused('not-found', 'The log has no such tile.');
      return publish(reply, BYTES, caching, Buffer.from(bytes));
    });
  }

  // A restored server begins a new log at the same paths of the API, but under a new origin.
  serveTiles(`${API}/log`, 'max-age=60');
  serveTiles(log.path, 'public, max-age=31536000, immutable');
  app.get(`${log.path}/checkpoint`, { schema: { hide: true } }, (_request, reply) => sendCheckpoint(reply));

  api.get('/matches/:id/inclusion', {
    operationId: 'getInclusion',
    summary: "An ended match's place in the public log, with a proof",
    params: matchParams,
    response: inclusionSchema,
    async handler({ params }) {
      const { number, state, blackName } = await context.store.require(params.id);
      if (state !== 'ended') throw refused('match-running', 'A match enters the log when it has ended.');
      const inclusion = await log.inclusionOf(number);
      if (!inclusion && blackName === null)
        throw refused('not-found', 'Nobody joined this match, so it is not in the log.');
      if (!inclusion) throw refused('not-now', 'The match is not in the log yet. Ask again in a second.');
      return inclusion;
    },
  });
}
