import { bySeat } from '../../game/rules/index.js';
import { serviceOf } from '../hosts/routes.js';
import { type Recovery, tally } from '../recovery.js';
import { type Conclusion, conclude } from './results.js';

/**
 * A pairing that was open when the backup was made, or has opened since, may have been played or lost by absence.
 * Without the sealing key, only a host's pairing can go on: the host has its tokens.
 */
export const recoverPairings: Recovery = async ({ database: { prisma }, store, clock }, loss) => {
  const endedAt = new Date(clock.now());
  const nothing = {
    match: null,
    winner: null,
    reason: 'cancelled',
    score: bySeat(() => 0),
    endedAt,
  } as const;
  const waiting: Conclusion[] = [];
  const opening: Conclusion[] = [];
  for (const { id, owner, opensAt, match } of await prisma.pairing.findMany({
    where: { dueAt: { not: null } },
  })) {
    const mayHaveBeenPlayed = loss.history && opensAt <= endedAt;
    const hasLostTokens = loss.sealingKey && serviceOf(owner) === undefined;
    if (!mayHaveBeenPlayed && !hasLostTokens) continue;
    if (match === null) waiting.push({ pairing: id, ...nothing });
    else if (!(await store.find(match))) opening.push({ pairing: id, ...nothing });
  }
  const cancelled = await prisma.$transaction(
    async (transaction) =>
      (await conclude(transaction, waiting, { state: 'waiting' })) +
      (await conclude(transaction, opening, { state: 'playing' })),
  );
  return tally(cancelled, 'pairing(s) that had no match yet were cancelled.');
};
