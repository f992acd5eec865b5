import * as z from 'zod';
import { numberSchema } from '../../../api/accounts.js';
import { viewSchema } from '../../../api/tournaments.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import type { TournamentEvent } from '../../../game/tournament/events.js';
import { type App, addressOf, failures, fileResponse } from '../../http/context.js';
import { PublicLog } from '../../public-log/index.js';
import type { SeatingContext } from '../../seating/index.js';
import type { Director } from '../director.js';
import { evidenceFiles, matFiles, requireOver, standingsCsv, zipOf } from '../downloads.js';
import { peopleOf, viewOf } from '../view.js';
import { about, hallRate, params } from './common.js';

const DOWNLOADS_PER_MINUTE = 30;
const ZIPS = {
  evidence: "The draw, the organiser's acts, and every match with its proof from the public log",
  matches: 'Every match as a .mat file',
};

export async function publicRoutes(app: App, context: SeatingContext, { records }: Director): Promise<void> {
  const log = await PublicLog.open(context);
  const saveAs = (id: string, file: string): string => `attachment; filename="tournament-${id}-${file}"`;

  app.get(
    `${API}/tournaments/:id`,
    {
      config: { rateLimit: { max: hallRate(context.config) } },
      schema: {
        ...about(
          'getTournament',
          'The entrants, the schedule with running scores, the standings and the acts',
        ),
        params,
        querystring: z.object({ round: numberSchema.optional() }),
        response: { 200: viewSchema, ...failures },
      },
    },
    async ({ params: { id }, query }) => viewOf(context, await records.read(id), query.round),
  );

  app.get(
    `${API}/tournaments/:id/standings.csv`,
    {
      schema: {
        ...about('getStandings', 'The standings so far'),
        params,
        response: fileResponse('For a spreadsheet', 'text/csv'),
      },
    },
    async ({ params: { id } }, reply) => {
      const state = await records.read(id);
      const { entrants } = await peopleOf(context, state);
      const csv = standingsCsv({ ...state, entrants });
      return reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', saveAs(id, 'standings.csv'))
        .send(csv);
    },
  );

  for (const [kind, summary] of Object.entries(ZIPS)) {
    app.get(
      `${API}/tournaments/:id/${kind}.zip`,
      {
        config: { rateLimit: { max: DOWNLOADS_PER_MINUTE } },
        schema: {
          ...about(`get-tournament-${kind}`, summary),
          params,
          response: fileResponse('Once the tournament is over', 'application/zip'),
        },
      },
      async ({ params: { id }, ip }, reply) => {
        const state = await records.read(id);
        requireOver(state);
        if (kind === 'matches' && state.terms.variant !== 'backgammon')
          throw new RefusedError({ code: 'not-found', message: 'The .mat format is for backgammon only.' });
        const events: TournamentEvent[] = [];
        for await (const event of records.eventsOf(id)) if (event.seq <= state.last.seq) events.push(event);
        const asker = addressOf({ ip });
        const files =
          kind === 'matches' ? matFiles(context, events, asker) : evidenceFiles(context, log, events, asker);
        return reply
          .type('application/zip')
          .header('content-disposition', saveAs(id, `${kind}.zip`))
          .send(zipOf(files));
      },
    );
  }
}
