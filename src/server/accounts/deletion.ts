// Deleting an account leaves what is signed or that others' ratings follow from: match records, and rated results under the number.
import { type Transaction, transact } from '../db/transaction.js';
import type { AccountsContext, Caller } from './members.js';

export const DELETION_JOB = 'deletion';
const FINISH_AGAIN_MS = 5000;

async function erase({ members }: AccountsContext, transaction: Transaction, member: number): Promise<void> {
  for (const { eraseMember } of members.modules) await eraseMember?.(transaction, member);
}

/** Ends what the member had under way, and erases once more, for whatever was still arriving during the deletion. */
export async function finishDeletion(context: AccountsContext, member: number): Promise<undefined> {
  const failures: unknown[] = [];
  // A module may leave work for those that it uses, so they come after it.
  for (const module of context.members.modules.toReversed())
    await module.withdrawMember?.(member).catch((error) => failures.push(error));
  await transact(context.database.prisma, (transaction) => erase(context, transaction, member));
  if (failures.length > 0) throw failures[0];
}

/** Once the account is gone, a job sees to the rest, whatever becomes of this node. */
export async function deleteAccount(context: AccountsContext, caller: Caller): Promise<void> {
  const { clock, jobs, log, members } = context;
  const member = caller.member.number;
  await members.reviseAs(caller, 'standing', async (transaction) => {
    await erase(context, transaction, member);
    await transaction.member.deleteMany({ where: { number: member } });
    await jobs.schedule(transaction, DELETION_JOB, [String(member)], clock.now() + FINISH_AGAIN_MS);
  });
  await finishDeletion(context, member).catch((err) =>
    log.warn({ err, member }, 'could not finish the deletion of an account'),
  );
}
