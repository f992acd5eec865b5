import * as z from 'zod';
import { memberParams, numberSchema } from '../../api/accounts.js';
import {
  entryPageForm,
  leaderboardSchema,
  memberRatingsSchema,
  RATING_LIMITS,
  ratingTableSchema,
  stakesSchema,
} from '../../api/ratings.js';
import { matchLengthSchema, variantSchema } from '../../game/protocol/index.js';
import { SETTLED_DEVIATION, stakeOf } from '../../game/rating/formula.js';
import { bySeat, opponentOf } from '../../game/rules/index.js';
import { apiOf, EVERYBODY } from '../http/api.js';
import type { App } from '../http/context.js';
import type { Services } from '../services.js';
import { countEntries, readTable } from './book.js';

const after = numberSchema.or(z.literal('0').transform(Number)).default(0);

export function ratingRoutes(app: App, { database: { prisma }, clock }: Services): void {
  const api = apiOf(app, 'ratings');
  api.get('/ratings/entries', {
    operationId: 'listRatingEntries',
    summary: `The next ${RATING_LIMITS.pageSize} rated results and corrections, in order`,
    audience: EVERYBODY,
    // An event goes out as it was hashed, with any field that its schema does not name.
    serializerCompiler: () => JSON.stringify,
    querystring: z.object({ after: after.describe('How many you have') }),
    response: entryPageForm,
    async handler({ query }) {
      const rows = await prisma.ratingEntry.findMany({
        where: { place: { gt: query.after } },
        orderBy: { place: 'asc' },
        take: RATING_LIMITS.pageSize,
      });
      return {
        version: 1 as const,
        size: await countEntries(prisma),
        entries: rows.map(({ body }) => JSON.parse(body)),
      };
    },
  });

  api.get('/ratings/:variant/table', {
    operationId: 'listRatings',
    summary: `The next ${RATING_LIMITS.pageSize} ratings of a variant`,
    audience: EVERYBODY,
    params: z.object({ variant: variantSchema }),
    querystring: z.object({ after: after.describe('The last member that you have') }),
    response: ratingTableSchema,
    async handler({ params: { variant }, query }) {
      const rows = await prisma.rating.findMany({
        where: { variant, member: { gt: query.after } },
        orderBy: { member: 'asc' },
        take: RATING_LIMITS.pageSize,
      });
      return { ratings: rows.map((row) => ({ ...row, variant })) };
    },
  });

  api.get('/ratings/:variant/leaders', {
    operationId: 'getLeaderboard',
    summary: `The best ${RATING_LIMITS.leaders} settled ratings of people in good standing`,
    audience: EVERYBODY,
    params: z.object({ variant: variantSchema }),
    response: leaderboardSchema,
    handler: async ({ params: { variant } }) => ({
      leaders: await prisma.$queryRaw<
        never[]
      >`SELECT ratings.*, name FROM ratings JOIN members ON number = member
        WHERE variant = ${variant} AND ranked AND NOT suspended ORDER BY rating DESC LIMIT ${RATING_LIMITS.leaders}`,
    }),
  });

  api.get('/ratings/:variant/stakes', {
    operationId: 'getStakes',
    summary: 'What each of two members would win and lose, by their ratings now',
    params: z.object({ variant: variantSchema }),
    querystring: z.object({
      white: numberSchema,
      black: numberSchema,
      length: numberSchema.pipe(matchLengthSchema),
    }),
    response: stakesSchema,
    async handler({ params: { variant }, query }) {
      const table = await readTable(prisma, [query.white, query.black]);
      return bySeat((seat) => {
        const [own, opponent] = [
          table.get(query[seat], variant),
          table.get(query[opponentOf(seat)], variant),
        ];
        const stake = stakeOf({ own, opponent, length: query.length, at: clock.now() });
        return { rating: own.rating, isSettled: own.deviation <= SETTLED_DEVIATION, ...stake };
      });
    },
  });

  api.get('/members/:number/ratings', {
    operationId: 'getMemberRatings',
    summary: `A member's ratings, each with its last ${RATING_LIMITS.graphPoints} changes`,
    audience: EVERYBODY,
    params: memberParams,
    response: memberRatingsSchema,
    async handler({ params: { number: member } }) {
      const ratings = [];
      for (const row of (await readTable(prisma, [member])).rows) {
        const latest = await prisma.ratingPoint.findMany({
          where: { member, variant: row.variant },
          orderBy: { entry: 'desc' },
          take: RATING_LIMITS.graphPoints,
        });
        ratings.push({ ...row, history: latest.reverse() });
      }
      return { ratings };
    },
  });
}
