import * as z from 'zod';
import { clubRefusal } from '../../../api/club-refusals.js';
import { clubOfEventSchema } from '../../../api/clubs.js';
import { idSchema } from '../../../api/pairings.js';
import { newTournamentSchema } from '../../../api/tournaments.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { createTournament } from '../../tournaments/index.js';
import { type ClubsContext, isVisible, lockClub, requireRole, roleIn } from '../access.js';
import { addEvent } from '../events.js';
import { startWeekly } from '../weekly.js';
import { manage, params } from './common.js';

const oneEvent = params.extend({ event: idSchema });

export function eventRoutes(app: App, context: ClubsContext): void {
  const api = apiOf(app, 'clubs');
  const { database, director, members } = context;
  const { prisma } = database;

  api.get('/tournaments/:id/club', {
    operationId: 'getClubOfTournament',
    summary: 'The club that holds a tournament, and whether you may run it',
    params,
    response: clubOfEventSchema,
    async handler(request) {
      const { id } = request.params;
      const member = (await members.caller(request))?.member;
      const mayRun = (await director.organisersOf(id)).includes(member?.number ?? 0) && !member?.suspended;
      const club = await prisma.clubEvent.findUnique({ where: { tournament: id } }).parent();
      const role = club && member ? await roleIn(prisma, club.id, member.number) : null;
      return { club: club && isVisible({ club, role }) ? club : null, mayRun };
    },
  });

  api.post('/clubs/:id/events', {
    operationId: 'createClubEvent',
    summary: "Create a tournament that all the club's organisers can run. It is not listed unless you say so",
    params,
    body: newTournamentSchema.safeExtend({
      listed: z.boolean().default(false),
      weekly: z.boolean().default(false).describe('Hold it again every week'),
    }),
    status: 201,
    response: params,
    async handler(request) {
      const [{ id: club }, { weekly, ...asked }] = [request.params, request.body];
      const { member: organiser } = await members.require(request);
      const id = await createTournament(
        context,
        director,
        organiser,
        asked,
        async (transaction, id, terms) => {
          await lockClub(context, transaction, club);
          const visit = await requireRole(transaction, club, organiser, 'organiser');
          await addEvent(context, transaction, visit.club, { id, terms });
          if (weekly) await startWeekly(context, transaction, visit.club, id);
        },
      );
      return { id };
    },
  });

  api.post('/clubs/:id/events/:event', {
    operationId: 'countClubEvent',
    summary: "Say whether an event adds to the season's table",
    params: oneEvent,
    body: z.strictObject({ counts: z.boolean() }),
    handler: (request) =>
      manage(context, request, 'organiser', async ({ clubEvent }, { club }) => {
        const where = { tournament: request.params.event, club: club.id, season: null };
        const { count } = await clubEvent.updateMany({ where, data: request.body });
        if (count === 0) throw clubRefusal('not-found', 'no-such-event');
      }),
  });

  api.post('/clubs/:id/events/:event/weekly', {
    operationId: 'repeatClubEvent',
    summary: "Hold it again every week, at the same time in the club's time zone. Safe to repeat",
    params: oneEvent,
    handler: (request) =>
      manage(context, request, 'organiser', (transaction, { club }) =>
        startWeekly(context, transaction, club, request.params.event),
      ),
  });

  api.delete('/clubs/:id/weeklies/:weekly', {
    operationId: 'stopClubWeekly',
    summary: 'Stop a weekly series. The event that it has already made stays',
    params: params.extend({ weekly: idSchema }),
    async handler(request) {
      const where = { id: request.params.weekly, club: request.params.id };
      await manage(context, request, 'organiser', ({ clubWeekly }) => clubWeekly.deleteMany({ where }));
    },
  });
}
