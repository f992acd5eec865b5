import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import {
  EXPORT_FORMATS,
  type MatchPage,
  matchPageSchema,
  type Paging,
  pagingSchema,
} from '../../../api/admin.js';
import { type Filter, filterSchema } from '../../../api/audit.js';
import type { AdminRoutes } from '../admin-routes.js';
import type { Auditor } from '../audit/auditor.js';
import { auditInBulk } from '../audit/bulk-audit.js';
import { surveyDice } from '../audit/dice-survey.js';
import { similarNames } from '../audit/store/names.js';
import { exportMatches, FORMATS, JSON_LINES } from '../export.js';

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
  /** Sends as it goes, and no faster than the client reads. A client that leaves stops the work. */
  function stream(reply: FastifyReply, type: string, source: AsyncIterable<string>): FastifyReply {
    const body = Readable.from(source, { objectMode: false, signal: context.stopping });
    return reply.type(type).header('x-accel-buffering', 'no').send(body);
  }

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
      async function* lines(): AsyncGenerator<string> {
        for await (const line of auditInBulk(auditor, query)) yield `${JSON.stringify(line)}\n`;
      }
      return stream(reply, JSON_LINES, lines());
    },
  });

  api.get('/admin/export', {
    operationId: 'export',
    summary: 'All that a filter selects, with the latest verdicts',
    querystring: filterSchema.extend({ format: z.enum(EXPORT_FORMATS).default('csv') }),
    response: null,
    handler({ query: { format, ...filter } }, reply) {
      void reply.header('content-disposition', `attachment; filename="matches.${format}"`);
      return stream(reply, FORMATS[format].type, exportMatches(auditor.search, filter, FORMATS[format]));
    },
  });

  api.get('/admin/dice', {
    operationId: 'dice',
    summary: 'Dice statistics, and improbable uploads',
    querystring: filterSchema,
    response: null,
    handler: ({ query }) => surveyDice(auditor, query, context.stopping),
  });
};
