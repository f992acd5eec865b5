// Declares the routes of the HTTP API, and with them its OpenAPI document.
import type { FastifyReply, FastifyRequest, FastifySchema, RouteShorthandOptions } from 'fastify';
import * as z from 'zod';
import { doneSchema } from '../../api/accounts.js';
import { API, errorSchema } from '../../game/protocol/index.js';
import type { App } from './context.js';
import { SharedAnswers } from './shared-answers.js';

export const JSON_TYPE = 'application/json; charset=utf-8';

/** The `audience` of an answer that does not depend on who asks. */
export const EVERYBODY = (): string => '';

export const failures = {
  default: z.object({ error: errorSchema }).describe('A refusal. Nothing has changed'),
};

/** Describes a response that is a file. */
export function fileResponse(description: string, type: string): object {
  const [mediaType = type] = type.split(';');
  const schema = mediaType.startsWith('text/')
    ? z.string()
    : mediaType.endsWith('/json')
      ? z.looseObject({})
      : z.file();
  return { description, content: { [mediaType]: { schema } } };
}

/** Has the browser save the content under this name. */
export function sendFile(reply: FastifyReply, name: string, type: string, content: unknown): FastifyReply {
  return reply.type(type).header('content-disposition', `attachment; filename="${name}"`).send(content);
}

type Answer<Response> = Response extends z.ZodType
  ? z.output<Response>
  : Response extends undefined
    ? ReturnType<() => void>
    : unknown;

interface Route<Params, Querystring, Headers, Body, Response, Audience>
  extends Pick<FastifySchema, 'description' | 'security'>,
    Pick<
      RouteShorthandOptions,
      'config' | 'bodyLimit' | 'onRequest' | 'onSend' | 'validatorCompiler' | 'serializerCompiler'
    > {
  readonly operationId: string;
  readonly summary: string;
  readonly params?: z.ZodType<Params>;
  readonly querystring?: z.ZodType<Querystring>;
  readonly headers?: z.ZodType<Headers>;
  readonly body?: z.ZodType<Body>;
  readonly status?: 201;
  /** A schema, a `fileResponse`, or null to leave it undescribed. Without it the answer is `{ done: true }`. */
  readonly response?: Response;
  /**
   * For JSON that many read. Requests with the same parameters, for which this gives the same text, share one answer.
   * So the handler must go by that text, and must not look again at who asks.
   */
  audience?(request: FastifyRequest<{ Params: Params }>): Audience | Promise<Audience>;
  handler(
    request: FastifyRequest<{ Params: Params; Querystring: Querystring; Headers: Headers; Body: Body }>,
    reply: FastifyReply,
    audience: NoInfer<Audience>,
  ): NoInfer<Answer<Response> | Promise<Answer<Response>>>;
}

/** `path` is what follows `/api/v1`. */
type Declare = <
  Params,
  Querystring,
  Headers,
  Body,
  Response extends object | null | undefined = undefined,
  Audience extends string | undefined = undefined,
>(
  path: string,
  route: Route<Params, Querystring, Headers, Body, Response, Audience>,
) => void;

export type Api = Record<'get' | 'post' | 'delete', Declare>;

/** For the routes of one tag in OpenAPI. `common` is a part of the schema of each. */
export function apiOf(app: App, tag: string, common?: FastifySchema): Api {
  const declarer =
    (method: string): Declare =>
    (path, { status = 200, response, audience, handler, ...route }) => {
      const { config, bodyLimit, onRequest, onSend, validatorCompiler, serializerCompiler, ...schema } =
        route;
      const options = { config, bodyLimit, onRequest, onSend, validatorCompiler, serializerCompiler };
      const described = response !== null && { response: { [status]: response ?? doneSchema, ...failures } };
      const shared = audience && new SharedAnswers();
      app.route({
        ...options,
        method,
        url: API + path,
        schema: { tags: [tag], ...common, ...schema, ...described },
        async handler(request, reply) {
          // The schema has checked the request.
          const checked = request as Parameters<typeof handler>[0];
          const readers = (audience && (await audience(checked))) as Parameters<typeof handler>[2];
          const answer = async (): Promise<unknown> => {
            const given = await handler(checked, reply.code(status), readers);
            return response === undefined ? { done: true } : given;
          };
          if (!shared) return answer();
          const key = JSON.stringify([readers, request.params, schema.querystring && request.query]);
          const json = await shared.answer(key, request.arrivedAt, async () =>
            String(reply.serialize(await answer())),
          );
          return reply.type(JSON_TYPE).send(json);
        },
      });
    };
  return { get: declarer('GET'), post: declarer('POST'), delete: declarer('DELETE') };
}
