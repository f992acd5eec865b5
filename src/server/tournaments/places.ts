// Gives out entrants' numbers, and says which guest holds each.

import { sha256Hex } from '../../game/dice/index.js';
import { TOURNAMENT_LIMITS } from '../../game/tournament/events.js';
import type { Entrant, Tournament } from '../../game/tournament/state.js';
import type { Transaction } from '../db/transaction.js';

/**
 * The number for a new entry. One who comes back gets their own again, and a long list passes on those of others
 * who have left, so that no coming and going uses the numbers up. A number that an act names stays its player's, and
 * a seed's goes to nobody else.
 */
export function freeNumber({ entrants, acts, named: seeds }: Tournament, own?: Entrant): number {
  const named = new Set(acts.flatMap((act) => ('entrant' in act ? act.entrant : [])));
  const isFree = (entrant?: Entrant): boolean => !!entrant?.isOut && !named.has(entrant.number);
  const passedOn =
    entrants.length >= TOURNAMENT_LIMITS.most
      ? entrants.find((one) => isFree(one) && !seeds.order.includes(one.number))
      : undefined;
  return (isFree(own) ? own : passedOn)?.number ?? entrants.length + 1;
}

/** From now on only this token holds the place. A member's, or a name's on the list, is held by none. */
export async function holdPlace(
  { tournamentGuest }: Transaction,
  tournament: string,
  entrant: number,
  token?: string,
): Promise<void> {
  await tournamentGuest.deleteMany({ where: { tournament, entrant } });
  if (!token) return;
  const key = { tournament, tokenHash: sha256Hex(token) };
  await tournamentGuest.upsert({
    where: { tournament_tokenHash: key },
    create: { ...key, entrant },
    update: { entrant },
  });
}
