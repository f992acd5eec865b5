import { DONE, doneSchema } from '../../../api/accounts.js';
import { correctionSchema, rivalriesSchema } from '../../../api/ratings.js';
import { findMember } from '../../accounts/index.js';
import { failures } from '../../http/context.js';
import { enter } from '../../ratings/index.js';
import { ADMIN_API, type AdminRoutes, about } from '../admin-routes.js';

const PAIRS_SHOWN = 100;

export const ratingAdminRoutes: AdminRoutes = (app, { database: { prisma }, clock }) => {
  app.post(
    `${ADMIN_API}/ratings/corrections`,
    {
      schema: {
        ...about(
          'correct-rating',
          'Add points to a rating, or take some off. The entry and its reason are public',
        ),
        body: correctionSchema,
        response: { 200: doneSchema, ...failures },
      },
    },
    async ({ body }) => {
      await findMember(prisma, body.member);
      await prisma.$transaction((transaction) =>
        enter(transaction, [{ type: 'correction', at: clock.now(), ...body }]),
      );
      return DONE;
    },
  );

  app.get(
    `${ADMIN_API}/ratings/odd-pairs`,
    {
      schema: {
        ...about(
          'list-odd-pairs',
          'Pairs of members whose results are lopsided, or mostly given up. A hint only',
        ),
        response: { 200: rivalriesSchema, ...failures },
      },
    },
    async () => {
      const rows = await prisma.rivalry.findMany({
        where: { odd: true },
        orderBy: { played: 'desc' },
        take: PAIRS_SHOWN,
      });
      const known = await prisma.member.findMany({
        where: { number: { in: rows.flatMap(({ low, high }) => [low, high]) } },
      });
      const names = new Map(known.map(({ number, name }) => [number, name]));
      return {
        pairs: rows.map((row) => ({
          ...row,
          members: [row.low, row.high].map((number) => ({ number, name: names.get(number) ?? null })),
        })),
      };
    },
  );
};
