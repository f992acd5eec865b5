import type { Services } from '../services.js';

/** The token hashes of the players who must check in now, or lose by absence. */
export async function awaitedTokens({ database, clock }: Services): Promise<string[]> {
  const rows = await database.prisma.pairing.findMany({
    where: { dueAt: { not: null }, opensAt: { lte: new Date(clock.now()) } },
    select: { whiteTokenHash: true, blackTokenHash: true },
  });
  return rows.flatMap(({ whiteTokenHash, blackTokenHash }) => [whiteTokenHash, blackTokenHash]);
}
