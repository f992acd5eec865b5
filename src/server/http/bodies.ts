// A body can take twenty times its size once it is parsed. So it waits as bytes, and is parsed and checked in its turn.
import type { FastifyRequest, FastifySchemaCompiler } from 'fastify';
import type * as z from 'zod';
import { FIRST_FAULT, refused } from '../../game/protocol/index.js';
import type { App } from './context.js';
import { holdsMoreValues } from './json-values.js';

/** The largest entry of a member's progress has about 16,000. */
export const MOST_BODY_VALUES = 20_000;

export const validatorCompiler: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart }) =>
  (given) => {
    const { data, error } = schema.safeParse(given, FIRST_FAULT);
    const [issue] = error?.issues ?? [];
    return issue
      ? { error: new Error(`${[httpPart, ...issue.path].join('/')} ${issue.message}`) }
      : { value: data };
  };

/** Call it after `takeTurns`, since hooks run in the order in which they were added. */
export function parseBodiesInTurn(app: App): void {
  const parser = app.getDefaultJsonParser('error', 'error');
  const parse = (request: FastifyRequest, text: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      void parser(request, text, (error, json) => (error ? reject(error) : resolve(json)));
    });

  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, bytes, done) =>
    // Many HTTP clients call every POST JSON, also one with no body.
    done(null, bytes.length > 0 ? bytes : undefined),
  );

  app.addHook('preValidation', async (request) => {
    if (!Buffer.isBuffer(request.body)) return;
    request.body = await parse(request, request.body.toString());
    if (holdsMoreValues(request.body, MOST_BODY_VALUES))
      throw refused('malformed', `A body may hold at most ${MOST_BODY_VALUES} JSON values.`);
  });
}
