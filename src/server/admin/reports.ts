import { DONE, doneSchema } from '../../api/accounts.js';
import { API } from '../../game/protocol/index.js';
import { seatsOf } from '../accounts/own-seats.js';
import type { Capability } from '../capability.js';
import { bearerToken, failures, findMatch, matchParams, routesOf } from '../http/context.js';
import { requireSeat } from '../membership.js';

/** Lets a player, guest or member, call the admins to a match. Their side is in `admin-routes.ts`. */
export const moderation: Capability = {
  async mount(app, context) {
    // Reports about the member stay: deleting an account does not withdraw another's complaint.
    context.membership.onDeletion({
      erase: (transaction, member) => transaction.$executeRaw`
        DELETE FROM reports USING ${seatsOf(member)} WHERE reports.match = own.match AND reports.seat = own.seat`,
    });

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
        const row = await findMatch(context, request.params.id);
        const { seat } = await requireSeat(context.membership, bearerToken(request) ?? '', row);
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
  },
};
