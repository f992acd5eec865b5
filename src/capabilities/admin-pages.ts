import type { AdminPage } from './console/pages/admin-page.js';
import { membersPage } from './moderation/pages/members-page.js';
import { reportsPage } from './moderation/pages/reports-page.js';
import { deliveriesPage } from './webhooks/pages/deliveries-page.js';

/** The one point at which capabilities add pages to the console. */
export const ADMIN_PAGES: readonly AdminPage[] = [reportsPage, membersPage, deliveriesPage];
