// Lets players be somebody: an account, its devices, and whom it will not meet.
import { forEachRow } from '../db/for-each-row.js';
import { forbidCaching } from '../http/context.js';
import { resealKeptSecret } from '../keys/kept-secret.js';
import type { Module } from '../module.js';
import { DELETION_JOB, finishDeletion } from './deletion.js';
import { fillNameKeys } from './directory.js';
import type { AccountsContext } from './members.js';
import { exportAccount } from './personal-data.js';
import { recoverMembers } from './recovery.js';
import { accountRoutes } from './routes/account.js';
import { blockRoutes } from './routes/blocks.js';
import { passkeyRoutes } from './routes/passkeys.js';
import { signInRoutes } from './routes/sign-in.js';
import { seatLabel, voidTokens } from './seat-tokens.js';
import { REPEATABLE_MS } from './secrets.js';
import { SECRET_NAME } from './site-secret.js';

export { currentNames, findMember } from './directory.js';
export {
  type AccountsContext,
  type Caller,
  type Identity,
  identityOf,
  Members,
  playerOf,
  requireInGoodStanding,
  suspensionOf,
} from './members.js';
export { allowOrganising, moderate } from './moderation.js';
export { issueRecoveryCodes } from './secrets.js';

const TIDY_MS = 10 * 60_000;

/** Addresses are kept no longer than they are of use, and open pages hear that their session is over. */
async function forgetExpired({ database: { prisma }, clock, members }: AccountsContext): Promise<void> {
  const now = clock.now();
  const expired = { expiresAt: { lte: new Date(now) } };
  for (const { member } of await prisma.memberSession.findMany({ where: expired, distinct: 'member' }))
    await members.revise(member, ({ memberSession }) =>
      memberSession.deleteMany({ where: { member, ...expired } }),
    );
  await prisma.passkeyChallenge.deleteMany({ where: { until: { lt: now } } });
  await prisma.guess.deleteMany({ where: { refillsAt: { lt: now } } });
  await prisma.signUp.deleteMany({ where: { until: { lt: now } } });
  await prisma.memberSecret.deleteMany({
    where: { kind: 'spent', createdAt: { lt: new Date(now - REPEATABLE_MS) } },
  });
}

export function accountsModule(context: AccountsContext): Module {
  const { database, jobs, members } = context;
  return {
    async mount(app) {
      jobs.define(DELETION_JOB, { run: (member) => finishDeletion(context, Number(member)) });
      if (!members.isOffered) return;
      await fillNameKeys(database.prisma);
      forbidCaching(app);
      for (const routes of [signInRoutes, accountRoutes, passkeyRoutes, blockRoutes]) routes(app, context);
      await jobs.every('forget sessions', TIDY_MS, () => forgetExpired(context));
    },
    exportMember: (member) => exportAccount(database.prisma, member),
    // The other rows go with the member's own.
    eraseMember: voidTokens,
    recover: (loss) => recoverMembers(database.prisma, loss),
    async reseal(transaction, reseal) {
      const { keptSeat } = transaction;
      await resealKeptSecret(transaction, SECRET_NAME, reseal);
      await forEachRow(
        (gt, take) =>
          keptSeat.findMany({ where: { tokenHash: { gt } }, orderBy: { tokenHash: 'asc' }, take }),
        ({ tokenHash }) => tokenHash,
        async ({ tokenHash, sealed }) =>
          sealed &&
          keptSeat.update({ where: { tokenHash }, data: { sealed: reseal(seatLabel(tokenHash), sealed) } }),
      );
    },
  };
}
