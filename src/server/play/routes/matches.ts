import * as z from 'zod';
import { usualScheme } from '../../../game/dice/index.js';
import {
  API,
  createMatchSchema,
  hostTicketSchema,
  joinMatchSchema,
  matchListSchema,
  matchSummarySchema,
  type SeatedPlayer,
  ticketSchema,
} from '../../../game/protocol/index.js';
import { rulesOf } from '../../../game/rules/index.js';
import { type App, failures, findMatch, matchParams, type RouteContext } from '../../http/context.js';
import { nativeSha256, randomToken } from '../../keys/secrets.js';
import type { Identity } from '../../membership.js';
import { newMatchId, openMatch, requireMayCreate } from '../authority/open-match.js';
import { summaryOf } from '../store/match-store.js';

const tags = ['matches'];

/** A member sits under their own name, whatever was typed. */
function playerOf(identity: Identity | undefined, typed: SeatedPlayer): SeatedPlayer {
  return identity ? { name: identity.name, member: identity.member, bot: identity.bot || typed.bot } : typed;
}

export function matchRoutes(app: App, context: RouteContext): void {
  const { config, store, rooms, membership } = context;

  app.post(
    `${API}/matches`,
    {
      config: { rateLimit: { max: config.MATCHES_PER_MINUTE } },
      schema: {
        tags,
        operationId: 'createMatch',
        summary: 'Create a match, and take its white seat',
        body: createMatchSchema,
        response: { 201: hostTicketSchema, ...failures },
      },
    },
    async (request, reply) => {
      const { name, bot, ...asked } = request.body;
      const identity = await membership.identify(request);
      const player = playerOf(identity, { name, bot });
      requireMayCreate(config, player.member !== undefined);
      const dice = asked.dice ?? usualScheme(config.DICE_SCHEMES);
      const cube = asked.cube ?? rulesOf(asked.variant).cubeByDefault;
      const [token, invite] = [randomToken(), randomToken(16)];
      if (identity) await membership.seats.keep(identity, token);
      const white = { ...player, tokenHash: nativeSha256(token) };
      const row = await openMatch(context, {
        ...asked,
        id: newMatchId(),
        dice,
        cube,
        white,
        invite,
        allowsRematch: true,
      });
      rooms.roomOf(row);
      return reply.code(201).send({ id: row.id, number: row.number, seat: 'white', token, invite });
    },
  );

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
    async ({ query }) => ({ matches: (await store.listed(query.state)).map(summaryOf) }),
  );

  app.get(
    `${API}/matches/:id`,
    {
      schema: {
        tags,
        operationId: 'getMatch',
        summary: 'The terms, players and score of a match',
        params: matchParams,
        response: { 200: matchSummarySchema, ...failures },
      },
    },
    async ({ params }) => summaryOf(await findMatch(context, params.id)),
  );

  app.post(
    `${API}/matches/:id/join`,
    {
      schema: {
        tags,
        operationId: 'joinMatch',
        summary: 'Take the black seat',
        params: matchParams,
        body: joinMatchSchema,
        response: { 200: ticketSchema, ...failures },
      },
    },
    async (request) => {
      const { id } = request.params;
      const { name, bot, invite, token = randomToken() } = request.body;
      const identity = await membership.identify(request);
      const player = playerOf(identity, { name, bot });
      const room = await rooms.get(id);
      await room.join({ ...player, tokenHash: nativeSha256(token) }, invite);
      if (identity) await membership.seats.keep(identity, token);
      return { id, number: room.row.number, seat: 'black' as const, token };
    },
  );
}
