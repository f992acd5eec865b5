import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { idSchema } from '../../../api/pairings.js';
import type { Transaction } from '../../db/transaction.js';
import { type ClubsContext, requireRole, reviseClub, type Visit, visit } from '../access.js';

export const params = z.object({ id: idSchema });

type ClubRequest = FastifyRequest<{ Params: { id: string } }>;

export async function visitBy({ database, members }: ClubsContext, request: ClubRequest): Promise<Visit> {
  return visit(database.prisma, request.params.id, (await members.caller(request))?.member);
}

/** Makes a change for a member in person, whose role is read once the club is locked. */
export async function manage<Result>(
  context: ClubsContext,
  request: ClubRequest,
  needed: 'owner' | 'organiser',
  change: (transaction: Transaction, visit: Visit) => Promise<Result>,
): Promise<Result> {
  const { id } = request.params;
  const { member } = await context.members.requirePerson(request);
  return reviseClub(context, id, async (transaction) =>
    change(transaction, await requireRole(transaction, id, member, needed)),
  );
}
