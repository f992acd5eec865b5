import { refused } from '../../game/protocol/index.js';
import { nameKey } from '../../game/protocol/name-key.js';
import { type Member, Prisma, type PrismaClient } from '../db/generated/client.js';
import { lock, type Transaction } from '../db/transaction.js';

/** By number, or by a name however it is typed. */
export async function findMember(prisma: Transaction, who: number | string): Promise<Member> {
  const where = typeof who === 'number' ? { number: who } : { nameKey: nameKey(who) };
  const member = await prisma.member.findUnique({ where });
  if (!member) throw refused('no-such-member', 'There is no such member.');
  return member;
}

/** Changes to one account take turns, on all nodes. */
export function lockMember(transaction: Transaction, number: number): Promise<void> {
  return lock(transaction, `account ${number}`);
}

/** What members are called now. A signed record keeps the name that it was signed with, so readers ask here. */
export async function currentNames(
  { member }: Transaction,
  numbers: readonly (number | null | undefined)[],
): Promise<Map<number | null | undefined, string>> {
  const asked = numbers.filter((number) => typeof number === 'number');
  if (asked.length === 0) return new Map();
  const rows = await member.findMany({
    where: { number: { in: asked } },
    select: { number: true, name: true },
  });
  return new Map(rows.map(({ number, name }) => [number, name]));
}

/** SQL cannot compute a key, so a migration that changes the rule empties the keys that it may affect. */
export async function fillNameKeys(prisma: PrismaClient): Promise<void> {
  const rows = await prisma.member.findMany({
    where: { nameKey: null },
    select: { number: true, name: true },
  });
  const [numbers, keys] = [rows.map(({ number }) => number), rows.map(({ name }) => nameKey(name))];
  await prisma.$executeRaw`UPDATE members SET name_key = key
    FROM unnest(${numbers}::int[], ${keys}::text[]) AS made (member, key) WHERE number = member AND name_key IS NULL`;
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
    throw refused('name-taken', 'A member has that name, or one that looks like it.');
  }
}
