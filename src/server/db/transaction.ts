import { Prisma, type PrismaClient } from './generated/client.js';

/** The client itself will do too, where each statement may commit by itself. */
export type Transaction = Prisma.TransactionClient;

const sequels = new WeakMap<Transaction, (() => unknown)[]>();

/** At a stricter level, one who has waited for a lock would not see what its holder did. */
const isolationLevel = Prisma.TransactionIsolationLevel.ReadCommitted;

/** The embedded database has one connection, so `work` may use only the transaction, and wait for nothing else. */
export async function transact<Result>(
  prisma: PrismaClient,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const actions: (() => unknown)[] = [];
  const result = await prisma.$transaction(
    (transaction) => {
      sequels.set(transaction, actions);
      return work(transaction);
    },
    { isolationLevel },
  );
  for (const action of actions) await action();
  return result;
}

/** The action handles its own errors. A node may die before it, so it may only make sooner what happens anyway. */
export function afterCommit(transaction: Transaction, action: () => unknown): void {
  const actions = sequels.get(transaction);
  if (actions) actions.push(action);
  else void action();
}

/** Until the commit, every other transaction that asks for this name waits, on any node. */
export async function lock(transaction: Transaction, name: string): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${name}))`;
}
