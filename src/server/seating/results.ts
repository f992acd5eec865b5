import { FEED_START, type Outcome, PAIRING_LIMITS, type ResultPage } from '../../api/pairings.js';
import { RefusedError } from '../../game/protocol/index.js';
import type { Prisma, PrismaClient } from '../db/generated/client.js';
import { randomToken } from '../keys/secrets.js';
import type { Transaction } from '../play/store/endings.js';
import { type ResultRow, resultOf } from './rows.js';

const RESULTS_LOCK = 72707380;

export interface Conclusion extends Outcome {
  readonly pairing: string;
  readonly endedAt: Date;
}

/**
 * The one way in which a pairing ends. Those that no longer fit `still` are left as they are, so each gets
 * one result. The lock lasts until the commit, so that no reader sees a place before those under it.
 * Gives the number that have ended.
 */
export async function conclude(
  transaction: Transaction,
  conclusions: readonly Conclusion[],
  still: Prisma.PairingWhereInput & { readonly state: 'waiting' | 'playing' },
): Promise<number> {
  if (conclusions.length === 0) return 0;
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${RESULTS_LOCK})`;
  const ended = await transaction.pairing.updateManyAndReturn({
    where: { ...still, id: { in: conclusions.map(({ pairing }) => pairing) } },
    data: { state: 'ended', dueAt: null },
    select: { id: true, owner: true },
  });
  const owners = new Map(ended.map(({ id, owner }) => [id, owner]));
  let place = (await transaction.pairingResult.aggregate({ _max: { place: true } }))._max.place ?? 0;
  await transaction.pairingResult.createMany({
    data: conclusions.flatMap(({ pairing: pairingId, score, ...outcome }) => {
      const owner = owners.get(pairingId);
      if (owner === undefined) return [];
      const points = { whiteScore: score.white, blackScore: score.black };
      return { id: randomToken(16), place: ++place, owner, pairingId, ...outcome, ...points };
    }),
  });
  return ended.length;
}

/** In order, of one owner or of all. */
export function resultsAfter(prisma: PrismaClient, place: number, owner?: string): Promise<ResultRow[]> {
  return prisma.pairingResult.findMany({
    where: { owner, place: { gt: place } },
    orderBy: { place: 'asc' },
    take: PAIRING_LIMITS.pageSize,
    include: { pairing: true },
  });
}

/** A cursor is a result's id and not its place, which a restored database would give to another result. */
export async function readFeed(prisma: PrismaClient, owner: string, after: string): Promise<ResultPage> {
  const last =
    after === FEED_START
      ? { place: 0 }
      : await prisma.pairingResult.findUnique({ where: { id: after, owner } });
  if (!last) {
    const message =
      '"after" is no cursor of your feed. If the server was restored from a backup, read again from the start.';
    throw new RefusedError({ code: 'malformed', message });
  }
  const results = (await resultsAfter(prisma, last.place, owner)).map(resultOf);
  return { results, next: results.at(-1)?.id ?? after };
}
