import * as z from 'zod';
import {
  ERASED_NAME,
  memberParams,
  numberSchema,
  pageQuery,
  recoveryCodesSchema,
} from '../../../api/accounts.js';
import {
  memberChangeSchema,
  memberListSchema,
  type ReportList,
  ROWS_SHOWN,
  reasonSchema,
  reportListSchema,
} from '../../../api/moderation.js';
import { LIMITS, lineSchema, seatSchema } from '../../../game/protocol/index.js';
import { lettersOf } from '../../../game/protocol/name-key.js';
import { SEATS } from '../../../game/rules/index.js';
import { currentNames, findMember, issueRecoveryCodes, moderate } from '../../accounts/index.js';
import type { Report } from '../../db/generated/client.js';
import { requireStillWaiting } from '../../http/turns.js';
import type { PlayContext } from '../../play/index.js';
import { summaryOf } from '../../play/index.js';
import type { AdminRoutes } from '../admin-routes.js';

async function describe(
  { store, database }: PlayContext,
  { id, match, seat, createdAt }: Report,
): Promise<ReportList['reports']> {
  const row = await store.findByNumber(match);
  if (!row) return [];
  const names = await currentNames(database.prisma, [row.whiteMember, row.blackMember]);
  const shown = { ...row };
  for (const either of SEATS.filter((either) => row[`${either}Member`]))
    shown[`${either}Name`] = names.get(row[`${either}Member`]) ?? ERASED_NAME;
  const chat = await store.chat(match);
  return [
    { id, seat: seatSchema.parse(seat), createdAt: createdAt.toISOString(), match: summaryOf(shown), chat },
  ];
}

export const reportRoutes: AdminRoutes = (api, context) => {
  const { prisma } = context.database;
  api.get('/admin/reports', {
    operationId: 'list-reports',
    summary: 'The oldest open reports, each with its match and chat',
    response: reportListSchema,
    async handler(_request, reply) {
      const reports: ReportList['reports'] = [];
      for (const report of await prisma.report.findMany({
        where: { closed: false },
        orderBy: { id: 'asc' },
        take: ROWS_SHOWN,
      })) {
        requireStillWaiting(reply);
        reports.push(...(await context.fairQueue.run('admins', () => describe(context, report))));
      }
      return { reports };
    },
  });

  api.post('/admin/reports/:id/close', {
    operationId: 'close-report',
    summary: 'Take a report off the list',
    params: z.object({ id: numberSchema }),
    async handler({ params }) {
      await prisma.report.updateMany({ where: params, data: { closed: true } });
    },
  });
};

export const memberRoutes: AdminRoutes = (api, { database: { prisma }, clock, members }) => {
  api.get('/admin/members', {
    operationId: 'list-members',
    summary: 'Members, newest first',
    querystring: pageQuery.extend({
      q: lineSchema(LIMITS.nameLength).optional().describe('A part of a name, or # and a number'),
    }),
    response: memberListSchema,
    async handler({ query: { q = '', before } }) {
      const number = q.startsWith('#') ? numberSchema.safeParse(q.slice(1)).data : undefined;
      const rows = await prisma.member.findMany({
        where: number ? { number } : { nameKey: { contains: lettersOf(q) }, number: { lt: before } },
        orderBy: { number: 'desc' },
        take: ROWS_SHOWN,
      });
      return {
        members: rows.map((row) => ({ ...row, since: row.createdAt.toISOString() })),
        next: rows[ROWS_SHOWN - 1]?.number ?? null,
      };
    },
  });

  api.post('/admin/members/:number', {
    operationId: 'change-member',
    summary: 'Rename, silence or suspend a member, or let them organise. They see the reason',
    params: memberParams,
    body: memberChangeSchema,
    async handler({ params, body }) {
      await moderate(members, params.number, body);
    },
  });

  api.post('/admin/members/:number/reset', {
    operationId: 'reset-member',
    summary: 'Make one recovery code for a member who has lost the password, in place of theirs',
    params: memberParams,
    body: reasonSchema,
    response: recoveryCodesSchema,
    handler: async ({ params: { number } }) => ({
      recoveryCodes: await members.revise(number, null, async (transaction) => {
        await findMember(transaction, number);
        return issueRecoveryCodes(transaction, number, clock.now(), 1);
      }),
    }),
  });
};
