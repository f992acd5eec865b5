import * as z from 'zod';
import { repeat } from '../../platform/clock.js';
import type { Capability } from '../capability.js';
import { readSettings } from '../config.js';
import { forEachRow } from '../db/for-each-row.js';
import { hostRoutes } from '../hosts/routes.js';
import { parseNamedTokens } from '../http/bearer-auth.js';
import { type App, forbidCaching } from '../http/context.js';
import { awaitedTokens } from './awaited-tokens.js';
import { Desk } from './desk.js';
import { pairingEraser } from './eraser.js';
import { matchResults } from './match-results.js';
import { tokensLabel } from './pair.js';
import { seatRoutes } from './seat-routes.js';

const SWEEP_MS = 1000;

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
    forbidCaching(app);
    seatRoutes(app, context, desk);
    await app.register(async (scope: App) =>
      hostRoutes(scope, context, desk, readSettings(settings, env).SERVICE_KEYS),
    );

    context.membership.onDeletion(pairingEraser);
    context.seatsInPlay.add(() => awaitedTokens(context));
    followers.add(matchResults(database.prisma));
    const sweep = (): Promise<void> =>
      desk.sweep().catch((err) => log.warn({ err }, 'could not look for overdue pairings'));
    app.addHook('preClose', repeat(clock, SWEEP_MS, sweep));
  },

  reseal: ({ pairing }, reseal) =>
    forEachRow(
      (gt, take) => pairing.findMany({ where: { id: { gt } }, orderBy: { id: 'asc' }, take }),
      ({ id }) => id,
      ({ id, sealedTokens }) =>
        pairing.updateMany({ where: { id }, data: { sealedTokens: reseal(tokensLabel(id), sealedTokens) } }),
    ),
};
