import type { App, RouteContext } from './routes/context.js';

/** Something that the server offers beside its matches. The core is handed a list of them, and imports none. */
export interface Capability {
  /** Adds its routes and hooks, in a scope of its own. */
  mount(app: App, context: RouteContext): Promise<void>;
}
