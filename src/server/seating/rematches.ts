import { refused } from '../../game/protocol/index.js';
import type { Seat } from '../../game/rules/index.js';
import { transact } from '../db/transaction.js';
import { type MatchRow, type Rematches, summaryOf } from '../play/index.js';
import { type Entrant, type NewPairing, newPairing, playerAt } from './order.js';
import { REMATCH } from './owners.js';
import type { SeatingContext } from './seating.js';

const START_WITHIN_MS = 60_000;

/** The same players on the same terms, with their tokens, and with the seats changed. */
function rematchOf(context: SeatingContext, row: MatchRow): NewPairing {
  const from = (seat: Seat): Entrant => ({
    ...playerAt(row, seat),
    tokenHash: row[`${seat}TokenHash`] ?? undefined,
    isPresent: true,
  });
  const deadline = context.clock.now() + START_WITHIN_MS;
  const order = {
    owner: REMATCH,
    terms: summaryOf(row),
    white: from('black'),
    black: from('white'),
    deadline,
  };
  return { ...newPairing(context, order), idempotencyKey: row.id };
}

export function rematches(context: SeatingContext): Rematches {
  const { seating, database } = context;
  const { prisma } = database;
  return {
    vet: (row) => seating.vet(rematchOf(context, row)),

    async open(row) {
      await transact(prisma, (transaction) => seating.open(transaction, rematchOf(context, row)));
      const where = { owner_idempotencyKey: { owner: REMATCH, idempotencyKey: row.id } };
      await seating.advance(await prisma.pairing.findUniqueOrThrow({ where }));
      const { match } = await prisma.pairing.findUniqueOrThrow({ where });
      if (match) return match;
      throw refused('not-now', 'The rematch could not be started.');
    },
  };
}
