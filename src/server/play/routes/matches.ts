import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { matchListSchema, matchSummarySchema, presenceSchema } from '../../../game/protocol/index.js';
import { apiOf, EVERYBODY } from '../../http/api.js';
import { type App, matchIdOf, matchParams } from '../../http/context.js';
import type { PlayContext } from '../context.js';
import { summariesOf, summaryOf } from '../store/match-store.js';

export function matchRoutes(app: App, { database, store, rooms, seatsInPlay }: PlayContext): void {
  const api = apiOf(app, 'matches');
  /** A table's page asks for its match first, and with no token. From memory it costs no more than a refusal. */
  async function overLimit(request: FastifyRequest, reply: FastifyReply): Promise<boolean> {
    const id = matchIdOf(request);
    if (!(await seatsInPlay.hasMatch(id))) return false;
    await reply.send(summaryOf((await rooms.get(id)).row));
    return true;
  }

  api.get('/matches', {
    operationId: 'listMatches',
    summary: 'The newest 100 listed matches that wait for an opponent, or that can be watched',
    audience: EVERYBODY,
    querystring: z.object({ state: z.enum(['waiting', 'playing']).default('waiting') }),
    response: matchListSchema,
    handler: async ({ query }) => ({
      matches: await summariesOf(database.prisma, await store.listed(query.state)),
    }),
  });

  api.get('/matches/:id', {
    operationId: 'getMatch',
    summary: 'The terms, players and score of a match',
    config: { isPlay: true, overLimit },
    params: matchParams,
    response: matchSummarySchema,
    handler: ({ params }) => store.summary(params.id),
  });

  api.get('/matches/:id/presence', {
    operationId: 'getPresence',
    summary: 'Which players are at the board, and which can be called to it',
    params: matchParams,
    response: presenceSchema,
    async handler({ params }) {
      const row = await store.require(params.id);
      return row.state === 'ended'
        ? { white: false, black: false, callable: [] }
        : rooms.roomOf(row).presence();
    },
  });
}
