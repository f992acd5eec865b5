import { repeat } from '../../../platform/clock.js';
import { Members } from '../../accounts/members.js';
import type { Capability } from '../../capability.js';
import { forbidCaching } from '../../http/context.js';
import { matchmakingEraser } from './arrange.js';
import { challengeRoutes } from './challenge-routes.js';
import { Pool } from './pool.js';
import { poolRoutes } from './pool-routes.js';

const TIDY_MS = 60_000;

/** Finds a player an opponent: anybody of their strength, or a member whom they name. */
export const matchmaking: Capability = {
  async mount(app, context) {
    const { clock, database, log } = context;
    const [pool, members] = [new Pool(context), Members.of(context)];
    forbidCaching(app);
    poolRoutes(app, context, pool);
    if (members) challengeRoutes(app, context, members);
    context.membership.onDeletion(matchmakingEraser(context));
    const tidy = async (): Promise<void> => {
      await pool.tidy();
      await database.prisma.challenge.deleteMany({ where: { expiresAt: { lt: clock.now() } } });
    };
    app.addHook(
      'preClose',
      repeat(clock, TIDY_MS, () => tidy().catch((err) => log.warn({ err }, 'could not tidy the pools'))),
    );
  },
};
