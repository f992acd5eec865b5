import type { Access, PrismaClient } from '../../../store/generated/client.js';
import type { AccessPage, Paging } from '../protocol.js';

export async function recordAccess(prisma: PrismaClient, access: Omit<Access, 'id' | 'at'>): Promise<void> {
  await prisma.access.createMany({ data: [{ ...access, at: new Date() }] });
}

export async function readAccessLog(prisma: PrismaClient, { before, limit }: Paging): Promise<AccessPage> {
  const rows = await prisma.access.findMany({
    where: { id: { lt: before } },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const entries = rows.slice(0, limit).map((row) => ({ ...row, at: row.at.toISOString() }));
  return { entries, next: (rows.length > limit && entries.at(-1)?.id) || null };
}
