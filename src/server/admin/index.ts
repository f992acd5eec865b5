// The audit of matches, players' reports, and the admins' API.

import type { Overview } from '../../api/overview.js';
import type { PageFault } from '../../api/pages.js';
import { apiOf } from '../http/api.js';
import type { App } from '../http/context.js';
import type { Module } from '../module.js';
import { type PlayContext, seatsOf } from '../play/index.js';
import { Auditor } from './audit/auditor.js';
import { auditInBackground } from './audit/background.js';
import { forgetMatches } from './forget-matches.js';
import { admitAdmins } from './guard.js';
import { logAccess } from './log-access.js';
import { noticeRoute, remindOfNotice } from './notice.js';
import { publishOverview } from './overview/metrics.js';
import { readOverview } from './overview/overview.js';
import { watchForProxy } from './overview/proxy-watch.js';
import { accessRoutes } from './routes/access.js';
import { clubAdminRoutes } from './routes/clubs.js';
import { disputeRoute } from './routes/dispute.js';
import { invitationRoutes } from './routes/invitations.js';
import { maintenanceRoutes } from './routes/maintenance.js';
import { matchRoutes } from './routes/match.js';
import { memberRoutes, reportRoutes } from './routes/moderation.js';
import { overviewRoute } from './routes/overview.js';
import { performanceRoute } from './routes/performance.js';
import { ratingAdminRoutes } from './routes/ratings.js';
import { reportingRoute } from './routes/reports.js';
import { selectionRoutes } from './routes/selections.js';
import { deliveryRoutes } from './routes/webhooks.js';

const ADMIN_ROUTES = [
  selectionRoutes,
  matchRoutes,
  disputeRoute,
  accessRoutes,
  reportRoutes,
  memberRoutes,
  performanceRoute,
  clubAdminRoutes,
  ratingAdminRoutes,
  deliveryRoutes,
  maintenanceRoutes,
  invitationRoutes,
];

export function adminModule(context: PlayContext, pageFaults: () => Promise<readonly PageFault[]>): Module {
  const overview = async (): Promise<Overview> => readOverview(context, await pageFaults());
  return {
    async mount(app) {
      const auditor = new Auditor(context);
      app.addHook('onClose', () => auditor.close());
      if (context.config.AUDIT_SECONDS > 0) await auditInBackground(context, auditor);
      reportingRoute(app, context);
      noticeRoute(app, context);
      watchForProxy(app, context);
      publishOverview(context, overview);
      await app.register(async (guarded: App) => {
        await admitAdmins(guarded, context);
        logAccess(guarded, context);
        const description = 'Takes an admin token as `Authorization: Bearer`.';
        for (const routes of [overviewRoute(overview), ...ADMIN_ROUTES])
          await guarded.register(async (scope: App) =>
            routes(apiOf(scope, 'admin', { description }), context, auditor, scope),
          );
      });
    },
    exportMember: async (member) => ({
      reports: await context.database.prisma
        .$queryRaw`SELECT match, created_at AS "createdAt" FROM reports JOIN ${seatsOf(member)} USING (match, seat)`,
    }),
    // Reports about the member stay: deleting an account does not withdraw another's complaint.
    eraseMember: (transaction, member) => transaction.$executeRaw`
      DELETE FROM reports USING ${seatsOf(member)} WHERE reports.match = own.match AND reports.seat = own.seat`,
    // The access log is evidence, and the other tables hold a few rows for each match.
    sweeps: null,
    forgetMatches,
    reseal: null,
    recover: () => remindOfNotice(context),
  };
}
