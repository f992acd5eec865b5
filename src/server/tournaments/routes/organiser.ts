import * as z from 'zod';
import {
  newTournamentSchema,
  seedsSchema,
  startSchema,
  tournamentListSchema,
} from '../../../api/tournaments.js';
import { refused } from '../../../game/protocol/index.js';
import { actSchema } from '../../../game/tournament/events.js';
import { Disallowed } from '../../../game/tournament/pending-events.js';
import { checkedIn, STAGES } from '../../../game/tournament/state.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import type { SeatingContext } from '../../seating/index.js';
import { acting } from '../acts.js';
import type { Director } from '../director.js';
import { createTournament, mayOrganise } from '../organising.js';
import { params, requireOrganiser } from './common.js';

const LISTED = 50;
const MOST_UNFINISHED = 20;

export function organiserRoutes(app: App, context: SeatingContext, director: Director): void {
  const api = apiOf(app, 'tournaments');
  const {
    database: { prisma },
    config,
    members,
  } = context;

  api.get('/tournaments', {
    operationId: 'listTournaments',
    summary: `The newest ${LISTED} that are listed, or your own`,
    response: tournamentListSchema,
    async handler(request) {
      const member = (await members.caller(request))?.member;
      const where = { OR: [{ listed: true }, { organiser: member?.number ?? 0 }] };
      const rows = await prisma.tournament.findMany({ where, orderBy: { number: 'desc' }, take: LISTED });
      const tournaments = rows.map((row) => ({
        ...row,
        stage: z.enum(STAGES).parse(row.stage),
        createdAt: row.createdAt.toISOString(),
      }));
      return { mayCreate: mayOrganise(config, member), tournaments };
    },
  });

  api.post('/tournaments', {
    operationId: 'createTournament',
    summary: 'Create a tournament, and open its entries',
    body: newTournamentSchema,
    status: 201,
    response: params,
    async handler(request) {
      const { member } = await members.require(request);
      if (!mayOrganise(config, member))
        throw refused('forbidden', 'An admin must first allow you to organise tournaments.');
      const unfinished = await prisma.tournament.count({
        where: { organiser: member.number, stage: { notIn: ['finished', 'cancelled'] } },
      });
      if (unfinished >= MOST_UNFINISHED)
        throw refused('limit-reached', `An organiser has at most ${MOST_UNFINISHED} unfinished tournaments.`);
      const previous = request.body.league?.previous;
      if (previous && (await director.isHeldByClub(previous)))
        throw refused('not-now', "That league is a club's. Create its next season at POST /clubs/ID/events.");
      return { id: await createTournament(context, director, member, request.body) };
    },
  });

  api.post('/tournaments/:id/seeds', {
    operationId: 'seedPlayers',
    summary: 'Name the seeds, before check-in opens. They are shown to all. Safe to repeat',
    params,
    body: seedsSchema,
    async handler(request) {
      const [{ id }, { order }] = [request.params, request.body];
      await requireOrganiser(context, director, request, id);
      await director.change(id, (draft) => {
        if (draft.state.named.order.join() !== order.join()) draft.add({ type: 'seeded', order });
        return undefined;
      });
    },
  });

  api.post('/tournaments/:id/check-in', {
    operationId: 'openCheckIn',
    summary: 'Open the check-in',
    params,
    async handler(request) {
      await requireOrganiser(context, director, request, request.params.id);
      await director.change(request.params.id, (draft) => void draft.add({ type: 'check-in-opened' }));
    },
  });

  api.post('/tournaments/:id/start', {
    operationId: 'startTournament',
    summary: 'Make the draw among those who have checked in, or in a league among all who have entered',
    params,
    body: startSchema.nullish(),
    async handler(request) {
      const { id } = request.params;
      await requireOrganiser(context, director, request, id);
      const [draw, without] = [await director.drawing(id), request.body?.without];
      await director.change(id, (draft) => {
        const accounted = new Set([
          ...checkedIn(draft.state).map(({ entrant }) => entrant),
          ...(without ?? []),
        ]);
        draw(draft);
        if (without && draft.state.entrants.some(({ number, isOut }) => !isOut && !accounted.has(number)))
          throw new Disallowed('others-absent');
        return undefined;
      });
    },
  });

  api.post('/tournaments/:id/acts', {
    operationId: 'actInTournament',
    summary: 'Step in. The act and its reason are shown to all',
    params,
    body: actSchema,
    async handler(request) {
      await requireOrganiser(context, director, request, request.params.id);
      if (request.body.type === 'handed-back')
        throw refused('malformed', 'A place is handed back with a token, at POST /tournaments/ID/places.');
      await director.change(request.params.id, acting(context, request.body));
    },
  });
}
