import { RefusedError } from '../../game/protocol/index.js';
import { nameKey } from '../../game/protocol/name-key.js';
import { type Member, Prisma, type PrismaClient } from '../db/generated/client.js';

/** By number, or by a name however it is typed. */
export async function findMember(prisma: PrismaClient, who: number | string): Promise<Member> {
  const where = typeof who === 'number' ? { number: who } : { nameKey: nameKey(who) };
  const member = await prisma.member.findUnique({ where });
  if (!member) throw new RefusedError({ code: 'no-such-member', message: 'There is no such member.' });
  return member;
}

/** Stores a name, unless it or one that looks like it is another's. */
export async function withName<Stored>(
  name: string,
  store: (columns: { name: string; nameKey: string }) => Promise<Stored>,
): Promise<Stored> {
  try {
    return await store({ name, nameKey: nameKey(name) });
  } catch (error) {
    if (!(error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002')) throw error;
    throw new RefusedError({
      code: 'name-taken',
      message: 'A member has that name, or one that looks like it.',
    });
  }
}
