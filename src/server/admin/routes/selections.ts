import * as z from 'zod';
import {
  EXPORT_FORMATS,
  type MatchPage,
  matchPageSchema,
  type Paging,
  pagingSchema,
} from '../../../api/admin.js';
import { type Filter, filterSchema } from '../../../api/audit.js';
import { whileAwaited } from '../../http/turns.js';
import type { AdminRoutes } from '../admin-routes.js';
import type { Auditor } from '../audit/auditor.js';
import { auditInBulk } from '../audit/bulk-audit.js';
import { surveyDice } from '../audit/dice-survey.js';
import { similarNames } from '../audit/store/names.js';
import { exportMatches, FORMATS } from '../export.js';
import { stream, streamLines } from '../stream.js';

async function findPage(
  { query, search }: Auditor,
  { before, limit, ...filter }: Filter & Paging,
): Promise<MatchPage> {
  const numbers = await search.numbers(filter, before, limit + 1);
  const matches = await search.matches(numbers.slice(0, limit));
  const isFirst = before === undefined;
  const names = isFirst && filter.player ? await similarNames(query, filter.player) : [];
  const shown = matches.flatMap(({ white, black }) => [white.name, black?.name]);
  return {
    matches,
    next: (numbers.length > limit && numbers[limit - 1]) || null,
    deleted: isFirst ? await search.deleted() : [],
    similarNames: names.filter((name) => !shown.includes(name)),
  };
}

export const selectionRoutes: AdminRoutes = (api, context, auditor, scope) => {
  scope.addHook<{ Querystring: Filter }>('preHandler', async (request) => {
    request.actedOn = request.query.match ?? null;
  });

  api.get('/admin/matches', {
    operationId: 'search',
    summary: 'Find matches, newest first',
    querystring: filterSchema.extend(pagingSchema.shape),
    response: matchPageSchema,
    handler: ({ query }) => findPage(auditor, query),
  });

  api.post('/admin/audit', {
    operationId: 'audit',
    summary: 'Audit all that a filter selects, as JSON Lines',
    querystring: filterSchema,
    response: null,
    handler({ query }, reply) {
      const lines = auditInBulk(auditor, query, whileAwaited(reply, context.stopping));
      return streamLines(reply, lines, context.stopping);
    },
  });

  api.get('/admin/export', {
    operationId: 'export',
    summary: 'All that a filter selects, with the latest verdicts',
    querystring: filterSchema.extend({ format: z.enum(EXPORT_FORMATS).default('csv') }),
    response: null,
    handler({ query: { format, ...filter } }, reply) {
      void reply.header('content-disposition', `attachment; filename="matches.${format}"`);
      const rows = exportMatches(auditor.search, filter, FORMATS[format]);
      return stream(reply, FORMATS[format].type, rows, context.stopping);
    },
  });

  api.get('/admin/dice', {
    operationId: 'dice',
    summary: 'Dice statistics, and improbable uploads',
    querystring: filterSchema,
    response: null,
    handler: ({ query }, reply) => surveyDice(auditor, query, whileAwaited(reply, context.stopping)),
  });
};
