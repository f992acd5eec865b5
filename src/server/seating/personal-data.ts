import { ERASED_NAME } from '../../api/accounts.js';
import { SEATS } from '../../game/rules/index.js';
import { readInSteps } from '../accounts/index.js';
import { Prisma } from '../db/generated/client.js';
import { afterCommit, type Transaction } from '../db/transaction.js';
import { INVITATION } from './owners.js';
import type { SeatingContext } from './seating.js';
import { PAIRING_JOB } from './store.js';

const ERASED_AT_ONCE = 40;

const seatsOf = (member: number): Prisma.PairingWhereInput => ({
  OR: [{ whiteMember: member }, { blackMember: member }],
});

export async function exportPairings(context: SeatingContext, member: number): Promise<object> {
  const select = {
    number: true,
    createdAt: true,
    owner: true,
    state: true,
    variant: true,
    length: true,
    rated: true,
    match: true,
  };
  const rows = await readInSteps(
    context,
    member,
    (gt, take) =>
      context.database.prisma.pairing.findMany({
        where: { ...seatsOf(member), number: { gt } },
        orderBy: { number: 'asc' },
        select,
        take,
      }),
    ({ number }) => number,
  );
  return { pairings: rows.map(({ number: _, ...pairing }) => pairing) };
}

/** One that is starting may yet hand its names to a match, and is reached by the second pass. */
export async function eraseNames({ database, fairQueue }: SeatingContext, member: number): Promise<void> {
  for (const seat of SEATS) {
    const name = `${seat}Name`;
    const where = { [`${seat}Member`]: member, [name]: { not: ERASED_NAME }, state: { not: 'starting' } };
    const erase = (): Promise<{ count: number }> =>
      database.prisma.pairing.updateMany({ where, data: { [name]: ERASED_NAME }, limit: ERASED_AT_ONCE });
    while ((await fairQueue.run(`erase ${member}`, erase)).count > 0);
  }
}

/** Brings a member's pairings that have yet to begin in line with the account: their name, and whether they may still sit there. */
export async function reconsider(
  context: SeatingContext,
  transaction: Transaction,
  member: number,
): Promise<void> {
  const { clock, jobs, log, seating } = context;
  const { name } = (await transaction.member.findUnique({ where: { number: member } })) ?? {};
  const unbegun = {
    state: { in: ['waiting', 'playing'] },
    OR: [{ state: 'waiting' }, { owner: INVITATION }],
  };
  const ids: string[] = [];
  for (const seat of SEATS) {
    // A seat that was taken as a guest becomes the member's when they adopt it.
    await transaction.$executeRaw`UPDATE pairings SET ${Prisma.raw(`${seat}_member`)} = ${member} FROM kept_seats
      WHERE state IN ('waiting', 'playing') AND owner = ${INVITATION}
      AND seat_hash = ${Prisma.raw(`${seat}_token_hash`)} AND member = ${member}`;
    const [where, data] = [
      { ...unbegun, [`${seat}Member`]: member },
      { [`${seat}Name`]: name ?? ERASED_NAME },
    ];
    const rows = await transaction.pairing.updateManyAndReturn({ where, data, select: { id: true } });
    ids.push(...rows.map(({ id }) => id));
  }
  context.news.publish(
    ids.map((id) => `pairing:${id}`),
    transaction,
  );
  await jobs.schedule(transaction, PAIRING_JOB, ids, clock.now() + 1);
  afterCommit(transaction, async () => {
    for (const id of ids)
      await seating
        .advanceById(id)
        .catch((err) => log.warn({ err, pairing: id }, 'a pairing could not go on'));
  });
}
