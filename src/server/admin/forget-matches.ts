import type { Transaction } from '../db/transaction.js';

/** For matches that nobody joined. They had no dice, but their empty tallies count in the totals. */
export async function forgetMatches(transaction: Transaction, matches: number[]): Promise<void> {
  const where = { match: { in: matches } };
  await transaction.audit.deleteMany({ where });
  await transaction.report.deleteMany({ where });
  await transaction.performance.deleteMany({ where });
  await transaction.diceTally.deleteMany({ where });
  await transaction.$executeRaw`SELECT FROM recount_dice(${matches}::int[])`;
}
