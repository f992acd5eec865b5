import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { bearerToken, matchParams } from '../../http/context.js';
import type { PlayContext } from '../../play/index.js';

/** Lets a player, guest or member, call the admins to a match. */
export function reportingRoute(app: App, context: PlayContext): void {
  const api = apiOf(app, 'matches');
  api.post('/matches/:id/report', {
    operationId: 'reportMatch',
    summary: 'Ask the admins to look at your match and its chat',
    security: [{ seatToken: [] }],
    params: matchParams,
    async handler(request) {
      const row = await context.store.require(request.params.id);
      const { seat } = await context.members.seats.require(bearerToken(request) ?? '', row);
      const [which, open] = [
        { match: row.number, seat },
        { closed: false, createdAt: new Date(context.clock.now()) },
      ];
      await context.database.prisma.report.upsert({
        where: { match_seat: which },
        create: { ...which, ...open },
        update: open,
      });
    },
  });
}
