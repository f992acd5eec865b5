import type { ChallengeTerms, Paired } from '../../../api/matchmaking.js';
import { RefusedError, type SeatedPlayer } from '../../../game/protocol/index.js';
import type { BySeat, Seat } from '../../../game/rules/index.js';
import type { Pairing, Prisma } from '../../db/generated/client.js';
import type { RouteContext } from '../../http/context.js';
import type { Eraser, Identity } from '../../membership.js';
import { diceFor } from '../../ratings/settings.js';
import { Desk } from '../desk.js';
import { newPairingRow, seatTokenIn } from '../pair.js';

export const OWNER = 'matchmaking';

/** The pairing of two who have found each other. One who does not come within `ms` loses nothing but the match. */
export function pairingFor(
  context: RouteContext,
  { rated, ...terms }: ChallengeTerms,
  players: BySeat<SeatedPlayer>,
  ms: number,
): Prisma.PairingCreateManyInput {
  const { white, black } = players;
  const checkInBy = new Date(context.clock.now() + ms).toISOString();
  return newPairingRow(context, {
    owner: OWNER,
    request: { ...terms, white, black, dice: diceFor(context, rated), checkInBy },
    inHouse: { members: { white: white.member, black: black.member }, rated, listed: rated },
  });
}

export async function pairedIn(
  context: RouteContext,
  pairing: Pairing,
  seat: Seat,
  asker: Identity | undefined,
): Promise<Paired> {
  return { pairing: pairing.id, token: await seatTokenIn(context, pairing, seat, asker) };
}

/** A match that has begun goes on. */
export async function callOff(context: RouteContext, pairing: string | null): Promise<void> {
  if (pairing === null) return;
  await new Desk(context)
    .cancel(pairing, OWNER)
    .catch((error) => (error instanceof RefusedError ? undefined : Promise.reject(error)));
}

/** A member's challenges and their place in a pool go with the account. This frees whoever was waiting for them. */
export function matchmakingEraser(context: RouteContext): Eraser {
  return {
    async withdraw(member) {
      const waiting = await context.database.prisma.pairing.findMany({
        where: { owner: OWNER, state: 'waiting', OR: [{ whiteMember: member }, { blackMember: member }] },
      });
      for (const { id } of waiting) await callOff(context, id);
    },
  };
}
