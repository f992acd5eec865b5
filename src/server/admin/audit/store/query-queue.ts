import pLimit from 'p-limit';
import { Prisma } from '../../../db/generated/client.js';

/**
 * The way to the database for audits and admins: one query at a time, each kept short by its caller.
 * So however much they ask for at once, a move waits for at most one query of theirs.
 */
export class QueryQueue {
  readonly #prisma: Prisma.TransactionClient;
  readonly #inTurn = pLimit(1);

  constructor(prisma: Prisma.TransactionClient) {
    this.#prisma = prisma;
  }

  /** A tag for a template of SQL. */
  query<Rows>(text: TemplateStringsArray, ...values: unknown[]): Promise<Rows> {
    return this.#inTurn(() => this.#prisma.$queryRaw<Rows>(Prisma.sql(text, ...values)));
  }
}
