import { members } from './accounts/capability.js';
import { audit } from './admin/audit/capability.js';
import { consoleCapability } from './admin/capability.js';
import { moderation } from './admin/reports.js';
import { memberRoutes, reportRoutes } from './admin/routes/moderation.js';
import { ratingAdminRoutes } from './admin/routes/ratings.js';
import { deliveryRoutes } from './admin/routes/webhooks.js';
import type { Capability } from './capability.js';
import { webhooks } from './hosts/capability.js';
import { publicLog } from './public-log/capability.js';
import { ratings } from './ratings/capability.js';
import { pairings } from './seating/capability.js';
import { matchmaking } from './seating/matchmaking/capability.js';
import { tournaments } from './tournaments/capability.js';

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
