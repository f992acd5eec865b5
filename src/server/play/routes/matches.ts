import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { API, matchListSchema, matchSummarySchema, presenceSchema } from '../../../game/protocol/index.js';
import { type App, failures, matchIdOf, matchParams } from '../../http/context.js';
import type { PlayContext } from '../context.js';
import { summariesOf, summaryOf } from '../store/match-store.js';

const tags = ['matches'];

export function matchRoutes(app: App, { database, store, rooms, seatsInPlay }: PlayContext): void {
  /** A table's page asks for its match first, and with no token. From memory it costs no more than a refusal. */
  async function overLimit(request: FastifyRequest, reply: FastifyReply): Promise<boolean> {
    const id = matchIdOf(request);
    if (!(await seatsInPlay.hasMatch(id))) return false;
    await reply.send(summaryOf((await rooms.get(id)).row));
    return true;
  }

  app.get(
    `${API}/matches`,
    {
      schema: {
        tags,
        operationId: 'listMatches',
        summary: 'The newest 100 listed matches that wait for an opponent, or that can be watched',
        querystring: z.object({ state: z.enum(['waiting', 'playing']).default('waiting') }),
        response: { 200: matchListSchema, ...failures },
      },
    },
    async ({ query }) => ({ matches: await summariesOf(database.prisma, await store.listed(query.state)) }),
  );

  app.get(
    `${API}/matches/:id`,
    {
      config: { overLimit },
      schema: {
        tags,
        operationId: 'getMatch',
        summary: 'The terms, players and score of a match',
        params: matchParams,
        response: { 200: matchSummarySchema, ...failures },
      },
    },
    ({ params }) => store.summary(params.id),
  );

  app.get(
    `${API}/matches/:id/presence`,
    {
      schema: {
        tags,
        operationId: 'getPresence',
        summary: 'Which players are at the board, and which can be called to it',
        params: matchParams,
        response: { 200: presenceSchema, ...failures },
      },
    },
    async ({ params }) => {
      const row = await store.require(params.id);
      return row.state === 'ended'
        ? { white: false, black: false, callable: [] }
        : rooms.roomOf(row).presence();
    },
  );
}
