import * as z from 'zod';
import { MATCH_FILES, type MatchFileName } from '../../../formats/match-files.js';
import { LIMITS, refused } from '../../../game/protocol/index.js';
import { apiOf, fileResponse, sendFile } from '../../http/api.js';
import { type App, addressOf, bearerToken, matchParams } from '../../http/context.js';
import { SMALL_BYTES } from '../../node/fair-queue.js';
import type { PlayContext } from '../context.js';
import { releaseFile } from '../files/match-files.js';

export function fileRoutes(app: App, context: PlayContext): void {
  const api = apiOf(app, 'evidence');
  api.get('/matches/:id/games/:game/archive', {
    operationId: 'getArchive',
    summary: "A game's shot archive: the same bytes before, during and after the game",
    config: { isPlay: true },
    description: "With a seat's token as `Authorization: Bearer`, the download is noted in the match.",
    security: [{}, { seatToken: [] }],
    params: matchParams.extend({ game: z.coerce.number().int().min(1).max(LIMITS.eventsInMatch) }),
    response: fileResponse('A ZIP, locked with the password of the match', 'application/zip'),
    async handler(request, reply) {
      const { id, game } = request.params;
      const room = await context.rooms.get(id);
      const archive = await room.archive(game);
      if (!archive) throw refused('not-found', `Game ${game} has no archive.`);
      const token = bearerToken(request);
      if (token) await room.noteDownload(token, game);
      return sendFile(reply, archive.name, 'application/zip', archive.bytes);
    },
  });

  for (const file of Object.keys(MATCH_FILES) as MatchFileName[]) {
    const { summary, type, name } = MATCH_FILES[file];
    api.get(`/matches/:id/${file}`, {
      operationId: `get${file.charAt(0).toUpperCase()}${file.slice(1)}`,
      summary,
      description: 'Answers 409 until the match has ended.',
      params: matchParams,
      response: fileResponse(summary, type),
      async handler({ params, ip }, reply) {
        const row = await context.store.require(params.id);
        const asker = addressOf({ ip });
        const bytes = await context.history.cached(`${row.number} ${file}`, () =>
          releaseFile(context, row, file, asker),
        );
        if (bytes.length > SMALL_BYTES) await context.fairQueue.run(asker, () => {}, bytes.length);
        return reply
          .type(type)
          .header('content-disposition', `inline; filename="${name(row.number)}"`)
          .send(bytes);
      },
    });
  }
}
