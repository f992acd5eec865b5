import type { AdminPage } from './admin-page.js';
import { membersPage } from './moderation/members-page.js';
import { reportsPage } from './moderation/reports-page.js';
import { deliveriesPage } from './webhooks/deliveries-page.js';

/** The one point at which capabilities add pages to the console. */
export const ADMIN_PAGES: readonly AdminPage[] = [reportsPage, membersPage, deliveriesPage];
