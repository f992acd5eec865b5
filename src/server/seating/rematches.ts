import { refused } from '../../game/protocol/index.js';
import type { Seat } from '../../game/rules/index.js';
import { currentNames } from '../accounts/index.js';
import { type Transaction, transact } from '../db/transaction.js';
import { type MatchRow, type Rematches, summaryOf } from '../play/index.js';
import { type Entrant, type NewPairing, newPairing, playerAt } from './order.js';
import { REMATCH } from './owners.js';
import type { SeatingContext } from './seating.js';

const START_WITHIN_MS = 60_000;

/** A player as they are now: a member may have been renamed, and a guest may have signed up and adopted the seat. */
async function entrantFrom(prisma: Transaction, row: MatchRow, seat: Seat): Promise<Entrant> {
  const [then, tokenHash] = [playerAt(row, seat), row[`${seat}TokenHash`] ?? ''];
  const member =
    then.member ?? (await prisma.keptSeat.findUnique({ where: { tokenHash } }))?.member ?? undefined;
  const name = (await currentNames(prisma, [member])).get(member) ?? then.name;
  return { ...then, name, member, tokenHash, isPresent: true };
}

/** The same players on the same terms, with their tokens, and with the seats changed. */
async function rematchOf(context: SeatingContext, row: MatchRow): Promise<NewPairing> {
  const from = (seat: Seat): Promise<Entrant> => entrantFrom(context.database.prisma, row, seat);
  const deadline = context.clock.now() + START_WITHIN_MS;
  const order = {
    owner: REMATCH,
    terms: summaryOf(row),
    white: await from('black'),
    black: await from('white'),
    deadline,
  };
  return { ...newPairing(context, order), idempotencyKey: row.id };
}

export function rematches(context: SeatingContext): Rematches {
  const { seating, database } = context;
  const { prisma } = database;
  return {
    vet: async (row) => seating.vet(await rematchOf(context, row)),

    async open(row) {
      const rematch = await rematchOf(context, row);
      await transact(prisma, (transaction) => seating.open(transaction, rematch));
      const where = { owner_idempotencyKey: { owner: REMATCH, idempotencyKey: row.id } };
      await seating.advance(await prisma.pairing.findUniqueOrThrow({ where }));
      const { match } = await prisma.pairing.findUniqueOrThrow({ where });
      if (match) return match;
      throw refused('not-now', 'The rematch could not be started.');
    },
  };
}
