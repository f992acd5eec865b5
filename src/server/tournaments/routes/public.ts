import * as z from 'zod';
import { numberSchema } from '../../../api/accounts.js';
import { viewSchema } from '../../../api/tournaments.js';
import { refused } from '../../../game/protocol/index.js';
import type { TournamentEvent } from '../../../game/tournament/events.js';
import { apiOf, EVERYBODY, fileResponse, sendFile } from '../../http/api.js';
import { type App, addressOf } from '../../http/context.js';
import { PublicLog } from '../../public-log/index.js';
import type { SeatingContext } from '../../seating/index.js';
import type { Director } from '../director.js';
import { evidenceFiles, inTurns, matFiles, requireOver, standingsCsv, zipOf } from '../downloads.js';
import { peopleOf, viewOf } from '../view.js';
import { hallRate, params } from './common.js';

const DOWNLOADS_PER_MINUTE = 30;
const ZIPS = {
  evidence: "The draw, the organiser's acts, and every match with its proof from the public log",
  matches: 'Every match as a .mat file',
};

export async function publicRoutes(app: App, context: SeatingContext, { records }: Director): Promise<void> {
  const api = apiOf(app, 'tournaments');
  const log = await PublicLog.open(context);

  api.get('/tournaments/:id', {
    operationId: 'getTournament',
    summary: 'The entrants, the schedule with running scores, the standings and the acts',
    audience: EVERYBODY,
    // A page sets its countdowns by `now`, and a shared answer may have waited.
    onSend: async (_request, _reply, json) =>
      String(json).replace(/"now":\d+/, `"now":${context.clock.now()}`),
    config: { rateLimit: { max: hallRate(context.config) } },
    params,
    querystring: z.object({ round: numberSchema.optional(), entrant: numberSchema.optional() }),
    response: viewSchema,
    handler: async ({ params: { id }, query }) => viewOf(context, await records.read(id), query),
  });

  api.get('/tournaments/:id/standings.csv', {
    operationId: 'getStandings',
    summary: 'The standings so far',
    params,
    response: fileResponse('For a spreadsheet', 'text/csv'),
    async handler({ params: { id } }, reply) {
      const state = await records.read(id);
      const { entrants } = await peopleOf(context, state);
      const csv = standingsCsv(state, entrants);
      return sendFile(reply, `tournament-${id}-standings.csv`, 'text/csv; charset=utf-8', csv);
    },
  });

  for (const [kind, summary] of Object.entries(ZIPS)) {
    api.get(`/tournaments/:id/${kind}.zip`, {
      operationId: `get-tournament-${kind}`,
      summary,
      config: { rateLimit: { max: DOWNLOADS_PER_MINUTE } },
      params,
      response: fileResponse('Once the tournament is over', 'application/zip'),
      async handler({ params: { id }, ip }, reply) {
        const state = await records.read(id);
        requireOver(state);
        if (kind === 'matches' && state.terms.variant !== 'backgammon')
          throw refused('not-found', 'The .mat format is for backgammon only.');
        const events: TournamentEvent[] = [];
        for await (const event of records.eventsOf(id)) if (event.seq <= state.last.seq) events.push(event);
        const asker = addressOf({ ip });
        const files =
          kind === 'matches' ? matFiles(context, events, asker) : evidenceFiles(context, log, events, asker);
        return sendFile(
          reply,
          `tournament-${id}-${kind}.zip`,
          'application/zip',
          zipOf(inTurns(context, asker, files)),
        );
      },
    });
  }
}
