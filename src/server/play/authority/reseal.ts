import type { Transaction } from '../../db/transaction.js';
import type { Reseal } from '../../keys/reseal.js';
import { UNFINISHED } from '../store/match-store.js';
import { passwordLabel, sequenceLabel } from './vault.js';

/** A finished match has released its secrets. */
export async function resealMatches({ match, sequence }: Transaction, reseal: Reseal): Promise<void> {
  for (const { number, sealedPassword } of await match.findMany({ where: UNFINISHED })) {
    await match.updateMany({
      where: { number },
      data: { sealedPassword: reseal(passwordLabel(number), sealedPassword) },
    });
    for (const { sealed, ...where } of await sequence.findMany({ where: { match: number } }))
      await sequence.updateMany({
        where,
        data: { sealed: reseal(sequenceLabel(where, where.seat), sealed) },
      });
  }
}
