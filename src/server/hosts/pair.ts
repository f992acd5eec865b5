import { stringify } from 'safe-stable-stringify';
import { DEFAULT_CHECK_IN_MINUTES, PAIRING_LIMITS, type PairingRequest } from '../../api/pairings.js';
import { sha256Hex } from '../../game/dice/index.js';
import { refused } from '../../game/protocol/index.js';
import { bySeat } from '../../game/rules/index.js';
import { DAY_MS } from '../../platform/time-units.js';
import type { Pairing } from '../db/generated/client.js';
import { transact } from '../db/transaction.js';
import { newPairing, type SeatingContext } from '../seating/index.js';

/** The order of fields, and a null for one that is left out, do not make another request. */
function hashOf(request: PairingRequest): string {
  return sha256Hex(stringify(request, (_name, value) => value ?? undefined) ?? '');
}

function timesOf(request: PairingRequest, now: number): { opensAt: number; deadline: number } {
  const refuse = (message: string): never => {
    throw refused('malformed', message);
  };
  const opensAt = +new Date(request.opensAt ?? now);
  const deadline = +new Date(request.checkInBy ?? Math.max(now, opensAt) + DEFAULT_CHECK_IN_MINUTES * 60_000);
  if (deadline <= now)
    refuse(`"checkInBy" is in the past: the server's time is ${new Date(now).toISOString()}.`);
  if (deadline < opensAt) refuse('"checkInBy" is before "opensAt".');
  if (deadline > now + PAIRING_LIMITS.daysAhead * DAY_MS)
    refuse(`"opensAt" and "checkInBy" may be at most ${PAIRING_LIMITS.daysAhead} days ahead.`);
  return { opensAt: Math.max(opensAt, now), deadline };
}

/** Stores a new pairing, or finds the one that was made with this key before, even if its deadline has since passed. */
export async function pair(
  context: SeatingContext,
  owner: string,
  request: PairingRequest,
  idempotencyKey?: string,
): Promise<Pairing> {
  const { clock, database, seating } = context;
  const { prisma } = database;
  const requestHash = hashOf(request);
  let row = idempotencyKey ? await prisma.pairing.findFirst({ where: { owner, idempotencyKey } }) : null;
  if (!row) {
    const players = bySeat((seat) => ({ ...request[seat], bot: request[seat].bot ?? false }));
    const fresh = newPairing(context, {
      owner,
      terms: request,
      ...players,
      ...timesOf(request, clock.now()),
    });
    const own = {
      ref: request.ref ?? null,
      idempotencyKey: idempotencyKey ?? null,
      occasion: `pairing:${fresh.id}`,
    };
    await transact(prisma, (transaction) => seating.open(transaction, { ...fresh, ...own, requestHash }));
    // The same request, on another connection, may have been quicker.
    row = await prisma.pairing.findFirstOrThrow({
      where: idempotencyKey ? { owner, idempotencyKey } : { id: fresh.id },
    });
  }
  if (row.requestHash === requestHash) return row;
  throw refused('key-reused', 'That Idempotency-Key was used for a request with another body.');
}
