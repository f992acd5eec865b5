import { repeat } from '../../platform/clock.js';
import type { Capability } from '../capability.js';
import { forbidCaching } from '../http/context.js';
import { Director, secretLabel } from './director.js';
import { tournamentEraser } from './eraser.js';
import { entrantRoutes } from './routes/entrants.js';
import { organiserRoutes } from './routes/organiser.js';
import { publicRoutes } from './routes/public.js';
import { settings } from './settings.js';

const SWEEP_MS = 1000;

/** Runs knockouts, round robins and Swiss tournaments on pairings, with a record that anyone can check. */
export const tournaments: Capability = {
  settings,

  async mount(app, context) {
    const director = new Director(context);
    forbidCaching(app);
    organiserRoutes(app, context, director);
    entrantRoutes(app, context, director);
    await publicRoutes(app, context, director);
    context.membership.onDeletion(tournamentEraser(context.database.prisma, director));
    const sweep = (): Promise<void> =>
      director.sweep().catch((err) => context.log.warn({ err }, 'could not look for tournaments'));
    app.addHook('preClose', repeat(context.clock, SWEEP_MS, sweep));
  },

  async reseal({ tournament }, reseal) {
    for (const { id, sealedSecret } of await tournament.findMany({
      where: { stage: { in: ['entries', 'check-in'] } },
    }))
      await tournament.update({
        where: { id },
        data: { sealedSecret: reseal(secretLabel(id), sealedSecret) },
      });
  },
};
