import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { numberSchema } from '../../../api/accounts.js';
import { type Agenda, agendaSchema, arrangingSchema, calendarSchema } from '../../../api/leagues.js';
import { guestSchema } from '../../../api/tournaments.js';
import type { Tournament } from '../../../game/tournament/state.js';
import { apiOf, fileResponse, sendFile } from '../../http/api.js';
import { type App, publicOrigin } from '../../http/context.js';
import type { SeatingContext } from '../../seating/index.js';
import type { Director } from '../director.js';
import { agendaOf, MOST_ARRANGEMENTS } from '../league/agenda.js';
import { arrange } from '../league/arranging.js';
import { calendarOf } from '../league/calendar.js';
import { peopleOf } from '../view.js';
import { entrantFor, visitorOf } from '../visitors.js';
import { hallRate, params, requireOrganiser } from './common.js';

const MOVES_PER_MINUTE = 120;

export function leagueRoutes(app: App, context: SeatingContext, director: Director): void {
  const api = apiOf(app, 'tournaments');
  const { clock, config, database, members } = context;

  /** Empty for one who has not entered. */
  async function ownAgenda(request: FastifyRequest, state: Tournament, token?: string): Promise<Agenda> {
    const visitor = await visitorOf(
      database.prisma,
      await members.recognise(request),
      state.created.id,
      token,
    );
    const entrant = entrantFor(state, visitor);
    return entrant ? agendaOf(context, state, entrant.number) : { now: clock.now(), matches: [] };
  }

  api.post('/tournaments/:id/agenda', {
    operationId: 'getAgenda',
    summary: 'Your matches in a league, with their deadlines and what has been arranged',
    config: { rateLimit: { max: hallRate(config) } },
    params,
    body: guestSchema,
    response: agendaSchema,
    handler: async (request) =>
      ownAgenda(request, await director.records.read(request.params.id), request.body.token),
  });

  api.post('/tournaments/:id/arrangements', {
    operationId: 'arrangeMatch',
    summary: "Propose times for a league's match, accept one, or offer to play at once. Safe to repeat",
    config: { rateLimit: { max: MOVES_PER_MINUTE } },
    params,
    body: arrangingSchema,
    async handler(request) {
      const { id } = request.params;
      const { token, fixture, move } = request.body;
      const visitor = await visitorOf(database.prisma, await members.identify(request), id, token);
      if (move.type === 'offered') await context.drains.requireNone();
      await director.change(id, async (draft, diary) => {
        const entrant = entrantFor(draft.state, visitor)?.number ?? 0;
        await arrange(draft, diary, { entrant, fixture, move }, clock.now());
        return undefined;
      });
    },
  });

  api.get('/tournaments/:id/arrangements', {
    operationId: 'listArrangements',
    summary: `For the organiser: who has tried to arrange the ${MOST_ARRANGEMENTS} latest matches, or those of one entrant`,
    params,
    querystring: z.object({ entrant: numberSchema.optional() }),
    response: agendaSchema,
    async handler(request) {
      const { id } = request.params;
      await requireOrganiser(context, director, request, id);
      return agendaOf(context, await director.records.read(id), request.query.entrant);
    },
  });

  api.post('/tournaments/:id/calendar', {
    operationId: 'getCalendar',
    summary: 'Your appointments in a league',
    params,
    body: calendarSchema,
    response: fileResponse('An iCalendar file', 'text/calendar'),
    async handler(request, reply) {
      const { id } = request.params;
      const { token, fixture } = request.body;
      const state = await director.records.read(id);
      const { now, matches } = await ownAgenda(request, state, token);
      const chosen = matches.filter((match) => !fixture || match.fixture.id === fixture);
      const { entrants } = await peopleOf(context, state);
      const file = await calendarOf(
        { ...state, entrants },
        { now, matches: chosen },
        publicOrigin(config, request),
      );
      return sendFile(reply, `league-${id}.ics`, 'text/calendar; charset=utf-8', file);
    },
  });
}
