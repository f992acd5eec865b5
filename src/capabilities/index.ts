import type { Capability } from '../server/capability.js';
import { adminRoutes } from './console/routes.js';
import { pairings } from './pairings/capability.js';
import { webhooks } from './webhooks/capability.js';

/** The one point at which capabilities plug into the server. */
export const CAPABILITIES: readonly Capability[] = [{ mount: adminRoutes }, pairings, webhooks];
