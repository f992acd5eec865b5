import type * as z from 'zod';
import type { Environment } from './config.js';
import type { App, RouteContext } from './http/context.js';
import type { Reseal } from './keys/reseal.js';
import type { Membership } from './membership.js';
import type { Transaction } from './play/store/endings.js';
import type { Services } from './services.js';

/** Something that the server offers beside its matches. The core is handed a list of them, and imports none. */
export interface Capability {
  /** Its own settings, by the names of their environment variables. They are checked before anything starts. */
  readonly settings?: z.ZodObject;
  /** Tells the core who is a member. One capability at most does. */
  membership?(services: Omit<Services, 'membership'>, env: Environment): Promise<Membership>;
  /** Adds its routes, hooks and followers, in a scope of its own. */
  mount(app: App, context: RouteContext): Promise<void>;
  /** Puts whatever it keeps sealed through `reseal`, when the sealing key changes. No node is running then. */
  reseal?(transaction: Transaction, reseal: Reseal): Promise<void>;
}
