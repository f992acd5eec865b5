import { transact } from '../db/transaction.js';
import { type Loss, tally } from '../node/recovery.js';
import type { PlayContext } from '../play/index.js';
import { type Conclusion, conclude, withoutMatch } from './store.js';

/**
 * A pairing that was open when the backup was made, or has opened since, may have been played or lost by absence.
 * Without the sealing key, only a host's pairing can go on: the host has its tokens.
 */
export async function recoverPairings(context: PlayContext, loss: Loss): Promise<string[]> {
  const { database, store, clock } = context;
  const conclusions: Conclusion[] = [];
  const unplayed = { state: { in: ['waiting', 'starting'] } };
  for (const { id, owner, opensAt, match } of await database.prisma.pairing.findMany({ where: unplayed })) {
    const mayHaveBeenPlayed = loss.history && +opensAt <= clock.now();
    const hasLostTokens = loss.sealingKey && !owner.startsWith('service:');
    const hasMatch = match !== null && (await store.find(match)) !== null;
    if ((mayHaveBeenPlayed || hasLostTokens) && !hasMatch) conclusions.push(withoutMatch(context, id));
  }
  const cancelled = await transact(database.prisma, (transaction) =>
    conclude(context, transaction, conclusions, unplayed),
  );
  return tally(cancelled, 'pairing(s) that had no match yet were cancelled.');
}
