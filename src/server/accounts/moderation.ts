import type * as z from 'zod';
import type { memberChangeSchema } from '../../api/moderation.js';
import { findMember, withName } from './directory.js';
import type { Members } from './members.js';

/** Renames, silences or suspends a member for an admin, or lets them organise. */
export async function moderate(
  members: Members,
  number: number,
  { reason, name, ...flags }: z.infer<typeof memberChangeSchema>,
): Promise<void> {
  const update = (named = {}): Promise<void> =>
    members.revise(number, 'standing', async (transaction) => {
      const before = await findMember(transaction, number);
      const { silenced = before.silenced, suspended = before.suspended } = flags;
      // A measure keeps the reason with which it was imposed.
      const reasons = {
        silencedFor: silenced ? (before.silencedFor ?? reason) : null,
        suspendedFor: suspended ? (before.suspendedFor ?? reason) : null,
        notice: reason,
      };
      await transaction.member.update({ where: { number }, data: { ...named, ...flags, ...reasons } });
    });
  await (name === undefined ? update() : withName(name, update));
}
