// What the stored rows say, in the words of the protocol.

import {
  type Appointment,
  appointmentSchema,
  type Pairing,
  pairingSchema,
  type Result,
  resultSchema,
} from '../../api/pairings.js';
import { bySeat, type Seat } from '../../game/rules/index.js';
import type { Prisma } from '../db/generated/client.js';
import { isArranged } from './owners.js';

export const WITH_RESULT = { include: { result: true } } as const;
export type PairingRow = Prisma.PairingGetPayload<typeof WITH_RESULT>;
export type ResultRow = Prisma.PairingResultGetPayload<{ include: { pairing: true } }>;

/** The id of its match, once that is stored. */
export function matchOf({ match, state, result }: PairingRow): string | null {
  if (result) return result.match;
  return state === 'playing' ? match : null;
}

function sideOf(row: ResultRow['pairing'], seat: Seat): Pairing[Seat] {
  const seenAt = row[`${seat}SeenAt`];
  return {
    name: row[`${seat}Name`] ?? '',
    bot: row[`${seat}Bot`],
    ref: row[`${seat}Ref`],
    seenAt: seenAt === null ? null : new Date(seenAt).toISOString(),
  };
}

export function resultOf({ pairing, ...row }: ResultRow): Result {
  return resultSchema.parse({
    ...row,
    pairing: pairing.id,
    ref: pairing.ref,
    white: sideOf(pairing, 'white'),
    black: sideOf(pairing, 'black'),
    score: { white: row.whiteScore, black: row.blackScore },
    endedAt: row.endedAt.toISOString(),
  });
}

export function pairingOf(row: PairingRow): Pairing {
  return pairingSchema.parse({
    ...row,
    state: row.state === 'starting' ? 'playing' : row.state,
    createdAt: row.createdAt.toISOString(),
    opensAt: row.opensAt.toISOString(),
    checkInBy: row.checkInBy.toISOString(),
    white: sideOf(row, 'white'),
    black: sideOf(row, 'black'),
    match: matchOf(row),
    result: row.result && resultOf({ ...row.result, pairing: row }),
  });
}

export function appointmentOf(row: PairingRow, seat: Seat, now: number): Appointment {
  const players = bySeat((either) => ({
    ...sideOf(row, either),
    member: row[`${either}Member`] ?? undefined,
  }));
  return appointmentSchema.parse({
    ...pairingOf(row),
    ...players,
    rated: row.rated,
    isArranged: isArranged(row),
    seat,
    now: new Date(now).toISOString(),
  });
}
