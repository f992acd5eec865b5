import type { Capability } from '../server/capability.js';
import { audit } from './audit/capability.js';
import { consoleCapability } from './console/capability.js';
import { matchmaking } from './matchmaking/capability.js';
import { members } from './members/capability.js';
import { memberRoutes, reportRoutes } from './moderation/admin-routes.js';
import { moderation } from './moderation/capability.js';
import { pairings } from './pairings/capability.js';
import { publicLog } from './public-log/capability.js';
import { ratingAdminRoutes } from './ratings/admin-routes.js';
import { ratings } from './ratings/capability.js';
import { tournaments } from './tournaments/capability.js';
import { deliveryRoutes } from './webhooks/admin-routes.js';
import { webhooks } from './webhooks/capability.js';

/** The one point at which capabilities plug into the server. The console takes others' routes for admins. */
export const CAPABILITIES: readonly Capability[] = [
  audit,
  publicLog,
  pairings,
  webhooks,
  members,
  ratings,
  matchmaking,
  moderation,
  tournaments,
  consoleCapability([reportRoutes, memberRoutes, ratingAdminRoutes, deliveryRoutes]),
];
