import { type Feed, lastPlaceIn } from '../db/feed.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { ResultRow } from './views.js';

export type PlacedResult = ResultRow & { readonly place: number };

/** In order, of one owner or of all. */
export async function resultsAfter(
  prisma: PrismaClient,
  place: number,
  take: number,
  owner?: string,
): Promise<PlacedResult[]> {
  const where = { owner, place: { gt: place } };
  const rows = await prisma.pairingResult.findMany({
    where,
    orderBy: { place: 'asc' },
    take,
    include: { pairing: true },
  });
  return rows as PlacedResult[];
}

/** The results of the pairings that hosts and tournaments have arranged, whether or not there was a match. */
export const RESULTS: Feed<PlacedResult> = {
  lastPlace: (prisma) => lastPlaceIn(prisma, 'pairing_results'),
  after: resultsAfter,
};
