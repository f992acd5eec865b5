import type { Capability } from '../server/capability.js';
import { audit } from './audit/capability.js';
import { consoleCapability } from './console/capability.js';
import { pairings } from './pairings/capability.js';
import { publicLog } from './public-log/capability.js';
import { deliveryRoutes } from './webhooks/admin-routes.js';
import { webhooks } from './webhooks/capability.js';

/** The one point at which capabilities plug into the server. The console takes others' routes for admins. */
export const CAPABILITIES: readonly Capability[] = [
  audit,
  publicLog,
  pairings,
  webhooks,
  consoleCapability([deliveryRoutes]),
];
