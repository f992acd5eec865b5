import * as z from 'zod';
import { MEMBER_LIMITS, memberParams, pageQuery, playedSchema, profileSchema } from '../../api/accounts.js';
import { nameSchema, publicMemberSchema } from '../../game/protocol/index.js';
import { addCounts, diceStatistics, NO_DICE } from '../../game/stats/index.js';
import { findMember } from '../accounts/index.js';
import { apiOf, EVERYBODY } from '../http/api.js';
import type { App } from '../http/context.js';
import type { PlayContext } from '../play/index.js';
import { latestTallies, playedBy } from './played.js';

/** What members see of each other. */
export function profileRoutes(app: App, { database }: PlayContext): void {
  const api = apiOf(app, 'members');
  const { prisma } = database;

  api.get('/members', {
    operationId: 'findMember',
    summary: 'The member of a name',
    querystring: z.object({ name: nameSchema }),
    response: publicMemberSchema,
    handler: ({ query }) => findMember(prisma, query.name),
  });

  api.get('/members/:number', {
    operationId: 'getProfile',
    summary: `A member, and their own rolls in their last ${MEMBER_LIMITS.diceMatches} public matches`,
    audience: EVERYBODY,
    params: memberParams,
    response: profileSchema,
    async handler({ params: { number } }) {
      const { name, createdAt } = await findMember(prisma, number);
      const own = await latestTallies(prisma, number);
      const { throws, faces, doubles } = diceStatistics(own.reduce(addCounts, NO_DICE));
      const dice = {
        matches: own.length,
        throws,
        faces: [...faces.observed],
        doubles: doubles.observed[0] ?? 0,
      };
      return { number, name, since: createdAt.toISOString(), dice };
    },
  });

  api.get('/members/:number/matches', {
    operationId: 'listMemberMatches',
    summary: "A member's finished matches that were rated or listed",
    audience: EVERYBODY,
    params: memberParams,
    querystring: pageQuery,
    response: playedSchema,
    async handler({ params, query }) {
      const { number: member } = await findMember(prisma, params.number);
      return playedBy(prisma, { member, shownTo: 'anybody', ...query });
    },
  });
}
