import type { Api } from '../http/api.js';
import type { App } from '../http/context.js';
import type { PlayContext } from '../play/index.js';
import type { Auditor } from './audit/auditor.js';

/** Adds routes to a scope in which each asks for an admin's token, and enters the access log under its `operationId`. */
export type AdminRoutes = (api: Api, context: PlayContext, auditor: Auditor, scope: App) => void;
