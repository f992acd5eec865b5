// Which entrant a request comes from.

import { sha256Hex } from '../../game/dice/index.js';
import type { Entrant, Tournament } from '../../game/tournament/state.js';
import type { Identity } from '../accounts/index.js';
import type { PrismaClient } from '../db/generated/client.js';

interface Visitor {
  readonly identity: Identity | undefined;
  /** The entrant whose token they have. */
  readonly guest: number | undefined;
}

export async function visitorOf(
  { tournamentGuest }: PrismaClient,
  identity: Identity | undefined,
  tournament: string,
  token?: string,
): Promise<Visitor> {
  const guest =
    token &&
    (await tournamentGuest.findUnique({
      where: { tournament_tokenHash: { tournament, tokenHash: sha256Hex(token) } },
    }));
  return { identity, guest: guest ? guest.entrant : undefined };
}

/** A program does not get the seat of its member, who has entered in person. Nor is a kept place an entry yet. */
export function entrantFor({ entrants }: Tournament, { identity, guest }: Visitor): Entrant | undefined {
  const own = entrants.filter(
    ({ number, member, bot, hasEntered }) =>
      hasEntered && (number === guest || (identity && member === identity.member && (bot || !identity.bot))),
  );
  return own.findLast(({ isOut }) => !isOut) ?? own.at(-1);
}
