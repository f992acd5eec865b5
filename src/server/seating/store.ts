// Every change of a pairing is one conditional write, so any number of nodes may try it at once, or die after it.
import type { Outcome } from '../../api/pairings.js';
import { bySeat, SEATS } from '../../game/rules/index.js';
import { lockFeed } from '../db/feed.js';
import type { Pairing, Prisma } from '../db/generated/client.js';
import { afterCommit, type Transaction } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';
import type { NewPairing } from './order.js';
import { isArranged, QUEUE } from './owners.js';
import { RESULTS } from './results.js';

export const PAIRING_JOB = 'pairing';

/** `starting` lasts from when the match is decided on until it is stored. */
export type PairingState = 'waiting' | 'starting' | 'playing' | 'ended';

/** Tells the pages that show a pairing. A tournament's and a seeker's subjects are the owner and the `ref`. */
function announce(
  { news }: Services,
  transaction: Transaction,
  rows: readonly Omit<Pairing, 'number'>[],
): void {
  const subjects = rows.flatMap((row) => [
    `pairing:${row.id}`,
    ...SEATS.map((seat) => row[`${seat}Member`] && `member:${row[`${seat}Member`]}`),
    ...(isArranged(row) ? [row.owner] : [row.whiteRef, row.blackRef, row.owner === QUEUE && 'lobby']),
  ]);
  news.publish(
    subjects.filter((subject) => typeof subject === 'string'),
    transaction,
  );
}

/** Passes over one whose owner has used its `idempotencyKey` before. */
export async function addPairings(
  services: Services,
  transaction: Transaction,
  rows: readonly NewPairing[],
): Promise<void> {
  if (rows.length === 0) return;
  await transaction.pairing.createMany({ data: [...rows], skipDuplicates: true });
  const due = new Map<number, string[]>();
  // An invitation's match is opened at once, and keeps the deadline by its own timer.
  for (const { id, createdAt, opensAt, checkInBy } of rows.filter(({ match }) => match === null)) {
    const at = +(opensAt > createdAt ? opensAt : checkInBy);
    due.set(at, [...(due.get(at) ?? []), id]);
  }
  for (const [at, ids] of due) await services.jobs.schedule(transaction, PAIRING_JOB, ids, at);
  announce(services, transaction, rows);
}

/** Gives the pairing as it then stands, or nothing if it no longer fits `where`. */
export async function changePairing(
  services: Services,
  transaction: Transaction,
  where: Prisma.PairingWhereInput & { readonly id: string; readonly state: PairingState },
  data: Prisma.PairingUpdateManyMutationInput,
): Promise<Pairing | undefined> {
  const changed = await transaction.pairing.updateManyAndReturn({ where, data });
  announce(services, transaction, changed);
  return changed[0];
}

export interface Conclusion extends Outcome {
  readonly pairing: string;
  readonly endedAt: Date;
}

/** The conclusion of a pairing that never became a match. */
export function withoutMatch(
  { clock }: Services,
  pairing: string,
  outcome: Pick<Outcome, 'winner' | 'reason'> = { winner: null, reason: 'cancelled' },
): Conclusion {
  return { ...outcome, pairing, match: null, score: bySeat(() => 0), endedAt: new Date(clock.now()) };
}

/**
 * The one way in which a pairing ends. Those that no longer fit `still` are left as they are, so each gets
 * one result. Gives the number that have ended.
 */
export async function conclude(
  services: Services,
  transaction: Transaction,
  conclusions: readonly Conclusion[],
  still: Prisma.PairingWhereInput = { state: 'waiting' },
): Promise<number> {
  if (conclusions.length === 0) return 0;
  const ended = await transaction.pairing.updateManyAndReturn({
    where: { AND: still, state: { not: 'ended' }, id: { in: conclusions.map(({ pairing }) => pairing) } },
    data: { state: 'ended' },
  });
  // Only those who have arranged a match read the feed.
  const isForFeed = ended.some(isArranged);
  let place = isForFeed ? await lockFeed(transaction, 'pairing_results') : 0;
  await transaction.pairingResult.createMany({
    data: conclusions.flatMap(({ pairing: pairingId, score, ...outcome }) => {
      const row = ended.find(({ id }) => id === pairingId);
      if (!row) return [];
      const fixed = {
        id: randomToken(16),
        place: isArranged(row) ? ++place : null,
        owner: row.owner,
        pairingId,
      };
      return { ...fixed, ...outcome, whiteScore: score.white, blackScore: score.black };
    }),
  });
  announce(services, transaction, ended);
  if (isForFeed) afterCommit(transaction, () => services.followers.wake(RESULTS));
  return ended.length;
}
