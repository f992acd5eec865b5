import * as z from 'zod';
import { API, LIMITS, RefusedError } from '../../../game/protocol/index.js';
import { type App, addressOf, bearerToken, fileResponse, matchParams } from '../../http/context.js';
import { SMALL_BYTES } from '../../node/fair-queue.js';
import type { PlayContext } from '../context.js';
import { MATCH_FILES, type MatchFileName, releaseFile } from '../files/match-files.js';

const tags = ['evidence'];

export function fileRoutes(app: App, context: PlayContext): void {
  app.get(
    `${API}/matches/:id/games/:game/archive`,
    {
      schema: {
        tags,
        operationId: 'getArchive',
        security: [{}, { seatToken: [] }],
        response: fileResponse('A ZIP, locked with the password of the match', 'application/zip'),
        summary: "A game's shot archive: the same bytes before, during and after the game",
        description: "With a seat's token as `Authorization: Bearer`, the download is noted in the match.",
        params: matchParams.extend({ game: z.coerce.number().int().min(1).max(LIMITS.eventsInMatch) }),
      },
    },
    async (request, reply) => {
      const { id, game } = request.params;
      const room = await context.rooms.get(id);
      const archive = await room.archive(game);
      if (!archive) throw new RefusedError({ code: 'not-found', message: `Game ${game} has no archive.` });
      const token = bearerToken(request);
      if (token) await room.noteDownload(token, game);
      return reply
        .type('application/zip')
        .header('content-disposition', `attachment; filename="${archive.name}"`)
        .send(archive.bytes);
    },
  );

  for (const file of Object.keys(MATCH_FILES) as MatchFileName[]) {
    const { summary, type, name } = MATCH_FILES[file];
    app.get(
      `${API}/matches/:id/${file}`,
      {
        schema: {
          tags,
          operationId: `get${file.charAt(0).toUpperCase()}${file.slice(1)}`,
          summary,
          description: 'Answers 409 until the match has ended.',
          params: matchParams,
          response: fileResponse(summary, type),
        },
      },
      async ({ params, ip }, reply) => {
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
    );
  }
}
