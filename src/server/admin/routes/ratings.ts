import { correctionSchema, rivalriesSchema } from '../../../api/ratings.js';
import { currentNames, findMember } from '../../accounts/index.js';
import { transact } from '../../db/transaction.js';
import { enter } from '../../ratings/index.js';
import type { AdminRoutes } from '../admin-routes.js';

const PAIRS_SHOWN = 100;

export const ratingAdminRoutes: AdminRoutes = (api, { database: { prisma }, clock }) => {
  api.post('/admin/ratings/corrections', {
    operationId: 'correct-rating',
    summary: 'Add points to a rating, or take some off. The entry and its reason are public',
    body: correctionSchema,
    async handler({ body }) {
      await findMember(prisma, body.member);
      await transact(prisma, (transaction) =>
        enter(transaction, [{ type: 'correction', at: clock.now(), ...body }]),
      );
    },
  });

  api.get('/admin/ratings/odd-pairs', {
    operationId: 'list-odd-pairs',
    summary: 'Pairs of members whose results are lopsided, or mostly given up. A hint only',
    response: rivalriesSchema,
    async handler() {
      const rows = await prisma.rivalry.findMany({
        where: { odd: true },
        orderBy: { played: 'desc' },
        take: PAIRS_SHOWN,
      });
      const names = await currentNames(
        prisma,
        rows.flatMap(({ low, high }) => [low, high]),
      );
      return {
        pairs: rows.map((row) => ({
          ...row,
          members: [row.low, row.high].map((number) => ({ number, name: names.get(number) ?? null })),
        })),
      };
    },
  });
};
