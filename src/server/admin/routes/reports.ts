import { DONE, doneSchema } from '../../../api/accounts.js';
import { API } from '../../../game/protocol/index.js';
import type { App } from '../../http/context.js';
import { bearerToken, failures, matchParams, routesOf } from '../../http/context.js';
import type { PlayContext } from '../../play/index.js';

/** Lets a player, guest or member, call the admins to a match. */
export function reportingRoute(app: App, context: PlayContext): void {
  app.post(
    `${API}/matches/:id/report`,
    {
      schema: {
        ...routesOf('matches')('reportMatch', 'Ask the admins to look at your match and its chat'),
        security: [{ seatToken: [] }],
        params: matchParams,
        response: { 200: doneSchema, ...failures },
      },
    },
    async (request) => {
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
      return DONE;
    },
  );
}
