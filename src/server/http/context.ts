import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';
import { errorSchema, matchIdSchema, RefusedError } from '../../game/protocol/index.js';
import type { Config, Environment } from '../config.js';
import type { Followers } from '../node/followers.js';
import type { Rooms } from '../play/rooms/rooms.js';
import type { Sessions } from '../play/sockets/sessions.js';
import type { MatchRow } from '../play/store/change.js';
import type { Services } from '../services.js';

export type App = FastifyInstance<
  Server,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface RouteContext extends Services {
  readonly rooms: Rooms;
  readonly sessions: Sessions;
  readonly followers: Followers;
  /** Where a capability reads its own settings from, with `readSettings`. */
  readonly env: Environment;
  /** Aborted when the node begins to shut down. */
  readonly stopping: AbortSignal;
}

export const matchParams = z.object({ id: matchIdSchema });

/** For a hook that runs before the parameters are checked. */
export function matchIdOf({ params }: FastifyRequest): string {
  return matchParams.safeParse(params).data?.id ?? '';
}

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
  return { 200: { description, content: { [mediaType]: { schema } } }, ...failures };
}

/** Where players find this server. */
export function publicOrigin({ PUBLIC_URL }: Config, { protocol, host }: FastifyRequest): string {
  return PUBLIC_URL ?? `${protocol}://${host}`;
}

export function bearerToken({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

export async function findMatch({ store }: Services, id: string): Promise<MatchRow> {
  const row = await store.find(id);
  if (!row) throw new RefusedError({ code: 'not-found', message: 'There is no such match.' });
  return row;
}

/** The start of a route's schema, for the routes of one tag in OpenAPI. */
export function routesOf(
  tag: string,
): (operationId: string, summary: string) => { tags: string[]; operationId: string; summary: string } {
  return (operationId, summary) => ({ tags: [tag], operationId, summary });
}

/** For a scope whose answers are private, or out of date at once. */
export function forbidCaching(app: App): void {
  app.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
}
