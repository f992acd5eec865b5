import { NOTICE_TOPIC } from '../../api/notice.js';
import { refused } from '../../game/protocol/index.js';
import type { Drain } from '../db/generated/client.js';
import { lock, type Transaction, transact } from '../db/transaction.js';
import type { Services } from '../services.js';

/** Is due as soon as a drain has ended. */
export const DRAIN_ENDED_JOB = 'drain ended';
export const DRAINING = 'The site is being made ready for maintenance, so no new match can start for now.';
/** The players of a match that a drain has held up have this long after it to sit down. */
export const COME_BACK_MS = 15 * 60_000;

type Needs = Pick<Services, 'clock' | 'database' | 'jobs' | 'news'>;

/** The time in which the players of a pairing may sit down. */
interface CheckInWindow {
  readonly opensAt: number;
  readonly deadline: number;
}

/** What drains, in their order, make of a deadline, and whether any fell into the window. */
export function afterDrains(
  drains: readonly Drain[],
  { opensAt, deadline }: CheckInWindow,
  now: number,
): { deadline: number; isHeldUp: boolean } {
  let isHeldUp = false;
  for (const { startedAt, endedAt } of drains) {
    // Pages hear when a drain ends, but not when a window opens, so one that is on counts as reaching the window.
    const end = endedAt ?? Math.max(now, opensAt);
    if (startedAt > deadline || end < opensAt) continue;
    deadline = Math.max(deadline, end + COME_BACK_MS);
    isHeldUp = true;
  }
  return { deadline, isHeldUp };
}

export function isOpenEnded({ endedAt }: Drain): boolean {
  return endedAt === null;
}

/** While a drain is on, no match starts. Nothing is cached, so it holds on every node from the moment it is stored. */
export class Drains {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  current(transaction: Transaction = this.#needs.database.prisma): Promise<Drain | null> {
    return transaction.drain.findFirst({ where: { endedAt: null } });
  }

  /** Those that were on at this time or later, oldest first. */
  since(at: number): Promise<Drain[]> {
    const where = { OR: [{ endedAt: null }, { endedAt: { gte: at } }] };
    return this.#needs.database.prisma.drain.findMany({ where, orderBy: { id: 'asc' } });
  }

  async requireNone(transaction?: Transaction): Promise<void> {
    if (await this.current(transaction)) throw refused('draining', DRAINING);
  }

  /** Safe to repeat. */
  async set(isOn: boolean): Promise<void> {
    const { clock, database, jobs, news } = this.#needs;
    await transact(database.prisma, async (transaction) => {
      await lock(transaction, 'drain');
      const [drain, now] = [await this.current(transaction), clock.now()];
      if (isOn && !drain) await transaction.drain.create({ data: { startedAt: now } });
      if (!isOn && drain) {
        const data = { endedAt: Math.max(now, drain.startedAt) };
        await transaction.drain.update({ where: { id: drain.id }, data });
        await jobs.schedule(transaction, DRAIN_ENDED_JOB, [''], now);
      }
      news.publish([NOTICE_TOPIC], transaction);
    });
  }
}
