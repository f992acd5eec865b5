import type { FastifySchema } from 'fastify';
import type { App } from '../http/context.js';
import type { PlayContext } from '../play/index.js';
import type { Auditor } from './audit/auditor.js';

export { ADMIN_API } from '../../api/admin.js';

/** Adds routes under `ADMIN_API` to a scope in which each asks for an admin's token, and enters the access log. */
export type AdminRoutes = (app: App, context: PlayContext, auditor: Auditor) => void | Promise<void>;

/** The start of a route's schema. `action` is its name in the access log, and in OpenAPI. */
export function about(
  action: string,
  summary: string,
): Pick<FastifySchema, 'operationId' | 'summary' | 'tags' | 'description'> {
  const description = 'Takes an admin token as `Authorization: Bearer`.';
  return { operationId: action, summary, tags: ['admin'], description };
}
