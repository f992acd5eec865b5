import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { RefusedError } from '../../protocol/index.js';
import { type App, failures, type RouteContext } from '../../server/routes/context.js';
import { Auditor } from './auditor.js';
import { BackgroundAudit } from './background.js';
import { surveyDice } from './dice-survey.js';
import { exportMatches, FORMATS, JSON_LINES } from './export.js';
import { readMatchFile } from './files.js';
import { guardRoutes } from './guard.js';
import {
  ADMIN_API,
  ADMIN_LIMITS,
  abortSchema,
  accessPageSchema,
  disputeSchema,
  EXPORT_FORMATS,
  type Filter,
  filterSchema,
  type MatchPage,
  matchPageSchema,
  matchReferenceSchema,
  type Paging,
  pagingSchema,
} from './protocol.js';
import { numberOf, referenceIn } from './reference.js';
import { readAccessLog } from './store/access-log.js';
import type { MatchSearch } from './store/search.js';
import { vouchForOwnKey } from './trusted-keys.js';

const params = z.object({ match: matchReferenceSchema });
/** Base64, and room for the names. */
const DISPUTE_BODY_BYTES = Math.ceil(ADMIN_LIMITS.disputeBytes * 1.34);

/** The `operationId` is also the action's name in the access log. */
function about(
  operationId: string,
  summary: string,
): { operationId: string; summary: string; tags: string[]; description: string } {
  return {
    operationId,
    summary,
    tags: ['admin'],
    description: 'Takes an admin token as `Authorization: Bearer`.',
  };
}

async function findPage(
  search: MatchSearch,
  { before, limit, ...filter }: Filter & Paging,
): Promise<MatchPage> {
  const numbers = await search.numbers(filter, { before }, limit + 1);
  const isFirst = before === undefined;
  const { player } = filter;
  return {
    matches: await search.matches(numbers.slice(0, limit)),
    next: (numbers.length > limit && numbers[limit - 1]) || null,
    deleted: isFirst ? await search.deleted() : [],
    similarNames: isFirst && player && numbers.length === 0 ? await search.namesBeginning(player) : [],
  };
}

export async function adminRoutes(app: App, context: RouteContext): Promise<void> {
  await guardRoutes(app, context);
  await vouchForOwnKey(context);
  const auditor = new Auditor(context);
  const { search } = auditor;
  let background: Promise<void> | undefined;
  app.addHook('onListen', async () => {
    background = new BackgroundAudit(context, auditor).run();
  });
  app.addHook('onClose', async () => {
    await background;
    await auditor.close();
  });

  /** Sends as it goes, and no faster than the client reads. A client that leaves stops the work. */
  function stream(reply: FastifyReply, type: string, source: AsyncIterable<string>): FastifyReply {
    const body = Readable.from(source, { objectMode: false, signal: context.stopping });
    return reply.type(type).header('x-accel-buffering', 'no').send(body);
  }

  app.get(`${ADMIN_API}/me`, { schema: about('sign-in', 'Whose token this is') }, async ({ admin }) => ({
    name: admin,
  }));

  app.get(
    `${ADMIN_API}/matches`,
    {
      schema: {
        ...about('search', 'Find matches, newest first'),
        querystring: filterSchema.extend(pagingSchema.shape),
        response: { 200: matchPageSchema, ...failures },
      },
    },
    ({ query }) => findPage(search, query),
  );

  app.get(
    `${ADMIN_API}/matches/:match`,
    {
      schema: { ...about('inspect', 'Audit one match now, and give its timeline, events and files'), params },
    },
    async (request) => auditor.inspect(await numberOf(context, request.params.match)),
  );

  app.get(
    `${ADMIN_API}/matches/:match/files/:file`,
    {
      schema: {
        ...about('download', 'One of the files that the inspection lists'),
        params: params.extend({ file: z.string().max(100) }),
      },
    },
    async ({ params: { match, file } }, reply) => {
      const { type, content } = await readMatchFile(context, await numberOf(context, match), file);
      return reply.type(type).header('content-disposition', `attachment; filename="${file}"`).send(content);
    },
  );

  app.post(
    `${ADMIN_API}/matches/:match/abort`,
    { schema: { ...about('abort', 'End a running match with no winner'), params, body: abortSchema } },
    async (request) => {
      const number = await numberOf(context, request.params.match);
      const [match] = await search.matches([number]);
      if (!match) throw new RefusedError({ code: 'not-found', message: `There is no match ${number}.` });
      await (await context.rooms.get(match.id)).abort(request.body.reason);
      return (await search.matches([number]))[0];
    },
  );

  app.post(
    `${ADMIN_API}/disputes`,
    {
      bodyLimit: DISPUTE_BODY_BYTES,
      schema: {
        ...about('dispute', "Compare a player's files with the server's record"),
        body: disputeSchema,
      },
    },
    async ({ body }) => {
      const files = body.files.map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') }));
      const reference = body.match ?? referenceIn(files);
      return auditor.dispute(reference === undefined ? undefined : await numberOf(context, reference), files);
    },
  );

  app.post(
    `${ADMIN_API}/audit`,
    {
      schema: {
        ...about('audit', 'Audit all that a filter selects, as JSON Lines'),
        querystring: filterSchema,
      },
    },
    ({ query }, reply) => {
      async function* lines(): AsyncGenerator<string> {
        for await (const line of auditor.auditAll(query)) yield `${JSON.stringify(line)}\n`;
      }
      return stream(reply, JSON_LINES, lines());
    },
  );

  app.get(
    `${ADMIN_API}/export`,
    {
      schema: {
        ...about('export', 'All that a filter selects, with the latest verdicts'),
        querystring: filterSchema.extend({ format: z.enum(EXPORT_FORMATS).default('csv') }),
      },
    },
    ({ query: { format, ...filter } }, reply) => {
      void reply.header('content-disposition', `attachment; filename="matches.${format}"`);
      return stream(reply, FORMATS[format].type, exportMatches(search, filter, FORMATS[format]));
    },
  );

  app.get(
    `${ADMIN_API}/dice`,
    { schema: { ...about('dice', 'Dice statistics, and improbable uploads'), querystring: filterSchema } },
    ({ query }) => surveyDice(context, query),
  );

  app.get(
    `${ADMIN_API}/access-log`,
    {
      schema: {
        ...about('read-access-log', 'What admins have asked for, newest first'),
        querystring: pagingSchema,
        response: { 200: accessPageSchema, ...failures },
      },
    },
    ({ query }) => readAccessLog(context.database.prisma, query),
  );
}
