import * as z from 'zod';
import { numberSchema } from '../../../api/accounts.js';
import { newSeasonSchema, seasonTableSchema } from '../../../api/clubs.js';
import { apiOf, fileResponse, sendFile } from '../../http/api.js';
import { type App, addressOf } from '../../http/context.js';
import { audienceOf, type ClubsContext } from '../access.js';
import { refreshScores } from '../scores.js';
import { closeSeason, readSeason, seasonCsv, startSeason } from '../seasons.js';
import { manage, params, visitBy } from './common.js';

const oneSeason = params.extend({ season: numberSchema });

export function seasonRoutes(app: App, context: ClubsContext): void {
  const api = apiOf(app, 'clubs');

  api.get('/clubs/:id/seasons/:season', {
    operationId: 'getSeason',
    summary: "A season's table, and its events",
    audience: async (request) => audienceOf(await visitBy(context, request)),
    params: oneSeason,
    response: seasonTableSchema,
    handler: (request, _reply, audience) => readSeason(context, request.params, audience, addressOf(request)),
  });

  api.get('/clubs/:id/seasons/:season/table.csv', {
    operationId: 'getSeasonCsv',
    summary: 'The table, with the points of each event',
    params: oneSeason,
    response: fileResponse('For a spreadsheet', 'text/csv'),
    async handler(request, reply) {
      const [{ id, season: number }, asker] = [request.params, addressOf(request)];
      const visit = await visitBy(context, request);
      const season = await readSeason(context, request.params, audienceOf(visit), asker);
      const csv = await seasonCsv(context, season, visit.club.timeZone, asker);
      return sendFile(reply, `club-${id}-season-${number}.csv`, 'text/csv; charset=utf-8', csv);
    },
  });

  api.post('/clubs/:id/seasons', {
    operationId: 'startSeason',
    summary: 'Start a season, once the last one is closed. Safe to repeat',
    params,
    body: newSeasonSchema,
    status: 201,
    response: z.object({ number: z.int() }),
    handler: (request) =>
      manage(context, request, 'organiser', async (transaction, { club }) => ({
        number: await startSeason(context, transaction, club.id, request.body.name),
      })),
  });

  api.post('/clubs/:id/seasons/:season/close', {
    operationId: 'closeSeason',
    summary: 'Make its table final. Events that are not over go on into the next season. Safe to repeat',
    params: oneSeason,
    async handler(request) {
      const { id } = (await visitBy(context, request)).club;
      await refreshScores(context, id, addressOf(request));
      await manage(context, request, 'organiser', (transaction) =>
        closeSeason(context, transaction, id, request.params.season),
      );
    },
  });
}
