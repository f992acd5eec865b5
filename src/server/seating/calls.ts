// Calls the players whom a pairing waits for. A tournament calls its own, and so does a host application.
import { opponentOf, SEATS, type Seat } from '../../game/rules/index.js';
import type { Pairing } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { CALL_AFTER_MS, type Call, type PushContext, recipientOf } from '../push/index.js';
import { playerAt } from './order.js';
import { CHALLENGE } from './owners.js';

export const CALL_JOB = 'call to pairing';

export function scheduleCalls(
  { clock, jobs }: PushContext,
  transaction: Transaction,
  pairing: string,
): Promise<void> {
  return jobs.schedule(transaction, CALL_JOB, [pairing], clock.now() + CALL_AFTER_MS);
}

function callTo(row: Pairing, seat: Seat): Call | undefined {
  const { id, variant, length, rated } = row;
  const from = playerAt(row, opponentOf(seat));
  if (row[`${seat}Bot`] || row[`${seat}SeenAt`] !== null) return undefined;
  if (row.owner === CHALLENGE) {
    const call = { recipient: recipientOf(row[`${seat}Member`], null), from, path: '/challenges' };
    if (row.blackTokenHash)
      return seat === 'white' ? { ...call, reason: 'challengeAccepted', about: id } : undefined;
    // All challenges to a member share one rate, so that nobody can pester them with new ones.
    return seat === 'black' ? { ...call, reason: 'challenged', about: '', mark: id } : undefined;
  }
  // Only a seeker has a `ref`. A page that asks for the same game again is given this pairing.
  const recipient = row[`${seat}Ref`];
  const path = `/play?start&variant=${variant}&length=${length}&rated=${rated}`;
  return recipient && row.blackTokenHash
    ? { recipient, reason: 'opponentFound', about: id, from, path }
    : undefined;
}

/** Says when to come again, if a call must wait for its turn. */
export async function callPlayers({ database, push }: PushContext, id: string): Promise<number | undefined> {
  const row = await database.prisma.pairing.findUnique({ where: { id, state: 'waiting' } });
  let againAt: number | undefined;
  for (const seat of SEATS) {
    const call = row && callTo(row, seat);
    if (call) againAt = (await push.call(call)) ?? againAt;
  }
  return againAt;
}
