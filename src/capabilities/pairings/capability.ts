import * as z from 'zod';
import { repeat } from '../../platform/clock.js';
import type { Capability } from '../../server/capability.js';
import { readSettings } from '../../server/config.js';
import type { App } from '../../server/routes/context.js';
import { parseNamedTokens } from '../../server/routes/doorkeeper.js';
import { Desk } from './desk.js';
import { hostRoutes } from './host-routes.js';
import { matchResults } from './match-results.js';
import { tokensLabel } from './pair.js';
import { seatRoutes } from './seat-routes.js';

const SWEEP_MS = 1000;
const RESEALED_AT_ONCE = 1000;

const settings = z.object({
  SERVICE_KEYS: z
    .string()
    .transform((text) => parseNamedTokens('SERVICE_KEYS', text))
    .default([]),
});

/** Many HTTP clients call every POST JSON, also one with no body. */
function acceptEmptyJson(app: App): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) =>
    body === '' ? done(null) : parse(request, body, done),
  );
}

/** Lets another application say who plays whom and when, and learn the result. */
export const pairings: Capability = {
  settings,

  async mount(app, context) {
    const { clock, database, env, followers, log } = context;
    const desk = new Desk(context);
    acceptEmptyJson(app);
    app.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
    seatRoutes(app, context, desk);
    await app.register(async (scope: App) =>
      hostRoutes(scope, context, desk, readSettings(settings, env).SERVICE_KEYS),
    );

    followers.add(matchResults(database.prisma));
    const sweep = (): Promise<void> =>
      desk.sweep().catch((err) => log.warn({ err }, 'could not look for overdue pairings'));
    app.addHook('preClose', repeat(clock, SWEEP_MS, sweep));
  },

  async reseal({ pairing }, reseal) {
    for (let after: string | undefined = ''; after !== undefined; ) {
      const rows: { id: string; sealedTokens: Uint8Array }[] = await pairing.findMany({
        where: { id: { gt: after } },
        orderBy: { id: 'asc' },
        take: RESEALED_AT_ONCE,
        select: { id: true, sealedTokens: true },
      });
      for (const { id, sealedTokens } of rows) {
        await pairing.updateMany({
          where: { id },
          data: { sealedTokens: reseal(tokensLabel(id), sealedTokens) },
        });
      }
      after = rows.at(-1)?.id;
    }
  },
};
