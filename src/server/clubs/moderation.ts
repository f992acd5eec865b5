// What an admin can do about a club.
import type * as z from 'zod';
import type { AdminClubList, clubChangeSchema } from '../../api/clubs.js';
import { ROWS_SHOWN } from '../../api/moderation.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import { findClub, reviseClub } from './access.js';
import { deleteClub } from './clubs.js';
import { windUpEvents } from './lapse.js';
import { handOver } from './membership.js';
import { cardOf } from './view.js';

/** Private ones too, newest first. `q` is a part of a name, or a whole id. */
export async function searchClubs(prisma: Transaction, q: string, before?: number): Promise<AdminClubList> {
  const contains = q.replace(/[\\%_]/g, '\\$&');
  const rows = await prisma.club.findMany({
    where: { OR: [{ id: q }, { name: { contains, mode: 'insensitive' } }], number: { lt: before } },
    orderBy: { number: 'desc' },
    take: ROWS_SHOWN,
  });
  const clubs: AdminClubList['clubs'] = [];
  for (const club of rows) clubs.push({ ...club, ...(await cardOf(prisma, club)) });
  return { clubs, next: rows[ROWS_SHOWN - 1]?.number ?? null };
}

export function moderateClub(
  services: Services,
  id: string,
  { reason, suspended, owner }: z.infer<typeof clubChangeSchema>,
): Promise<void> {
  return reviseClub(services, id, async (transaction) => {
    const before = await findClub(transaction, id);
    if (owner !== undefined) await handOver(services, transaction, { club: id, member: owner }, 'member');
    if (suspended === undefined) return;
    const suspendedFor = suspended ? (before.suspendedFor ?? reason) : null;
    await transaction.club.update({ where: { id }, data: { suspendedFor } });
    if (suspended) await windUpEvents(services, transaction, id);
  });
}

export function removeClub(services: Services, id: string): Promise<void> {
  return reviseClub(services, id, (transaction) => deleteClub(services, transaction, id));
}
