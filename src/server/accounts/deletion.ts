// Deleting an account leaves what is signed or that others' ratings follow from: match records, and rated results under the number.

import type { RouteContext } from '../http/context.js';
import type { Eraser } from '../membership.js';
import type { Transaction } from '../play/store/endings.js';
import { matchesOf, OWN_CHAT, seatsOf } from './own-seats.js';
import { voidTokens } from './seat-tokens.js';

/** What a member leaves at the tables. A match that has begun goes on, so that deleting spares nobody a loss. */
export function tableEraser({ database, rooms }: RouteContext): Eraser {
  return {
    async erase(transaction, member) {
      await transaction.$executeRaw`UPDATE entries SET body = regexp_replace(body, '"text":".*$', '"text":""}')
        FROM ${seatsOf(member)} WHERE ${OWN_CHAT} AND body NOT LIKE '%,"text":""}'`;
      await voidTokens(transaction, member);
    },

    async withdraw() {
      // By their tokens, since a match that was opened as a guest and adopted does not name the member.
      const hostless = await database.prisma.$queryRaw<{ id: string }[]>`
        SELECT id FROM matches JOIN kept_seats ON token_hash = white_token_hash
        WHERE state = 'waiting' AND member IS NULL`;
      for (const { id } of hostless)
        await (await rooms.get(id)).withdraw('The host has deleted their account.');
    },
  };
}

/** Gives the matches whose rooms must look again. */
async function erase(
  transaction: Transaction,
  erasers: readonly Eraser[],
  member: number,
): Promise<number[]> {
  for (const eraser of erasers) await eraser.erase?.(transaction, member);
  return matchesOf(transaction, member);
}

/** A failure is only logged: the account is gone all the same, and its row in `deletions` brings another try. */
async function finish(
  { rooms, log }: RouteContext,
  erasers: readonly Eraser[],
  member: number,
): Promise<void> {
  const warn = (err: unknown): false => {
    log.warn({ err, member }, 'could not finish the deletion of an account');
    return false;
  };
  let isDone = true;
  for (const eraser of erasers) if ((await eraser.withdraw?.(member).catch(warn)) === false) isDone = false;
  // Once more, for whatever was still on its way while the account was being deleted.
  await rooms
    .revise(async (transaction) => {
      if (isDone) await transaction.deletion.deleteMany({ where: { member } });
      return erase(transaction, erasers, member);
    })
    .catch(warn);
}

/** Asking twice at once does no harm. */
export async function deleteAccount(
  context: RouteContext,
  erasers: readonly Eraser[],
  member: number,
): Promise<void> {
  await context.rooms.revise(async (transaction) => {
    await transaction.deletion.createMany({ data: [{ member }], skipDuplicates: true });
    const matches = await erase(transaction, erasers, member);
    await transaction.member.deleteMany({ where: { number: member } });
    return matches;
  });
  await finish(context, erasers, member);
}

/** Takes up the deletions that a node began and did not live to finish. */
export async function finishDeletions(context: RouteContext, erasers: readonly Eraser[]): Promise<void> {
  for (const { member } of await context.database.prisma.deletion.findMany())
    if (!context.stopping.aborted) await finish(context, erasers, member);
}
