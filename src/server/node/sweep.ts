import type { Services } from '../services.js';
import { oldBeats } from './heartbeat.js';

/** Deletes up to `limit` leftovers whose time has come, and says how many. Two nodes may run it at once. */
export type Sweep = (now: number, limit: number) => Promise<{ readonly count: number }>;

const SWEEP_JOB = 'sweep';
const EVERY_MS = 10 * 60_000;
/** Every move waits for a statement on the embedded database, so each is kept short. */
export const SWEPT_AT_ONCE = 100;
const NEXT_BATCH_MS = 1000;

/** Runs one batch of each sweep, and comes back soon for as long as any has more. */
export function sweepRegularly(services: Services, ofModules: readonly Sweep[]): Promise<void> {
  const { clock, database, jobs, log } = services;
  const sweeps = [...oldBeats(database.prisma), ...ofModules];
  return jobs.every(SWEEP_JOB, EVERY_MS, async () => {
    let hasMore = false;
    for (const sweep of sweeps) {
      // One that fails must not keep the others' rows past their time.
      const swept = await sweep(clock.now(), SWEPT_AT_ONCE).catch((err) =>
        log.warn({ err }, 'could not delete leftovers'),
      );
      if (swept && swept.count >= SWEPT_AT_ONCE) hasMore = true;
    }
    if (hasMore) await jobs.schedule(database.prisma, SWEEP_JOB, [''], clock.now() + NEXT_BATCH_MS);
  });
}
