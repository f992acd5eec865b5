import { repeat } from '../../platform/clock.js';
import type { Capability } from '../capability.js';
import { readSettings } from '../config.js';
import { forEachRow } from '../db/for-each-row.js';
import { forbidCaching, type RouteContext } from '../http/context.js';
import { loadKeptSecret, resealKeptSecret } from '../keys/kept-secret.js';
import { GUESTS_ONLY } from '../membership.js';
import { myMatchRoutes } from '../profiles/my-matches.js';
import { profileRoutes } from '../profiles/profiles.js';
import { finishDeletions, tableEraser } from './deletion.js';
import { Members } from './members.js';
import { accountRoutes } from './routes/account.js';
import { passkeyRoutes } from './routes/passkeys.js';
import { signInRoutes } from './routes/sign-in.js';
import { seatLabel } from './seat-tokens.js';
import { REPEATABLE_MS } from './secrets.js';
import { settings } from './settings.js';

const SECRET = 'secret of sessions';
const TIDY_MS = 10 * 60_000;
const DELETIONS_MS = { first: 1000, every: 30_000 };

/** Addresses are kept no longer than they are of use. */
async function forgetExpired({ database: { prisma }, clock }: RouteContext): Promise<void> {
  // better-auth goes by the system's time.
  const where = { expiresAt: { lt: new Date() } };
  await prisma.memberSession.deleteMany({ where });
  await prisma.verification.deleteMany({ where });
  const now = clock.now();
  await prisma.guess.deleteMany({ where: { until: { lt: now } } });
  await prisma.signUp.deleteMany({ where: { until: { lt: now } } });
  await prisma.memberSecret.deleteMany({
    where: { kind: 'spent', createdAt: { lt: new Date(now - REPEATABLE_MS) } },
  });
}

/** Lets players be somebody: an account, a profile, and their matches on any device. */
export const members: Capability = {
  settings,

  async membership(services, env) {
    if (readSettings(settings, env).MEMBERS === 'off') return GUESTS_ONLY;
    // The library takes a moment to load and some memory, which a site of guests is spared.
    if (await services.database.prisma.member.findFirst()) await import('./auth.js');
    return new Members(services, await loadKeptSecret(services, SECRET));
  },

  async mount(app, context) {
    const offered = Members.of(context);
    if (!offered) return;
    forbidCaching(app);
    for (const routes of [signInRoutes, accountRoutes, passkeyRoutes, myMatchRoutes, profileRoutes])
      routes(app, context, offered);
    const tidy = (): Promise<void> =>
      forgetExpired(context).catch((err) => context.log.warn({ err }, 'could not remove expired sessions'));
    app.addHook('preClose', repeat(context.clock, TIDY_MS, tidy));

    context.seatsInPlay.findAliasesWith((seatHashes) => offered.seats.tokenHashesOf(seatHashes));
    offered.onDeletion(tableEraser(context));
    const finish = (): Promise<void> =>
      finishDeletions(context, offered.erasers).catch((err) =>
        context.log.warn({ err }, 'could not look for unfinished deletions'),
      );
    app.addHook('preClose', repeat(context.clock, DELETIONS_MS.every, finish, DELETIONS_MS.first));
  },

  async reseal(transaction, reseal) {
    const { keptSeat } = transaction;
    await resealKeptSecret(transaction, SECRET, reseal);
    await forEachRow(
      (gt, take) => keptSeat.findMany({ where: { tokenHash: { gt } }, orderBy: { tokenHash: 'asc' }, take }),
      ({ tokenHash }) => tokenHash,
      async ({ tokenHash, sealed }) =>
        sealed &&
        keptSeat.update({ where: { tokenHash }, data: { sealed: reseal(seatLabel(tokenHash), sealed) } }),
    );
  },
};
