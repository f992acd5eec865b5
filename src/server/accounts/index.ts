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
import { SECRET_NAME } from './site-secret.js';
import { accountSweeps } from './sweeps.js';

export { currentNames, findMember } from './directory.js';
export { listInvitations, makeInvitation, spendInvitation, withdrawInvitation } from './invitations.js';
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
export { moderate } from './moderation.js';
export { readInSteps } from './personal-data.js';
export { issueRecoveryCodes } from './secrets.js';

export function accountsModule(context: AccountsContext): Module {
  const { database, jobs, members } = context;
  return {
    async mount(app) {
      jobs.define(DELETION_JOB, { run: (member) => finishDeletion(context, Number(member)) });
      app.addHook('onClose', () => members.passwords.close());
      if (!members.isOffered) return;
      await fillNameKeys(database.prisma);
      forbidCaching(app);
      for (const routes of [signInRoutes, accountRoutes, passkeyRoutes, blockRoutes]) routes(app, context);
    },
    exportMember: (member) => exportAccount(database.prisma, member),
    // The other rows go with the member's own.
    eraseMember: voidTokens,
    sweeps: accountSweeps(context),
    forgetMatches: ({ adoption }, matches) => adoption.deleteMany({ where: { match: { in: matches } } }),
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
