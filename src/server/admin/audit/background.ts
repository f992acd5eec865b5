import * as z from 'zod';
import { DAY_MS } from '../../../platform/time-units.js';
import { readSetting, writeSetting } from '../../db/settings.js';
import type { Follower } from '../../node/followers.js';
import { ENDINGS, type Ending, type PlayContext } from '../../play/index.js';
import type { Auditor } from './auditor.js';
import { lastMatchNumber, tracedNumbers } from './store/numbers.js';
import { type AuditResult, saveResults, unauditedAmong } from './store/results.js';

/** Names its job, and the setting that says how far it has come. */
const PATROL = 'background-audit-patrol';

const BATCH_SIZE = 10;
const PATROL_SIZE = 25;
const PATROL_EVERY_MS = DAY_MS;
/** On a busy node a step rests for seconds after each match. */
const PATROL_LEASE_MS = 5 * 60_000;

/** Stored as `v1 BEGUN_AT BEFORE`: when this pass began, and the number below which it goes on. */
const patrolSchema = z
  .string()
  .regex(/^v1 \d{1,15} \d{1,9}$/)
  .transform((text) => text.split(' ').map(Number))
  .transform(([, begunAt = 0, before = 0]) => ({ begunAt, before }))
  .catch({ begunAt: 0, before: 0 });

function follower(auditor: Auditor, restMs: number): Follower<Ending> {
  return {
    feed: ENDINGS,
    name: 'audit',
    batchSize: BATCH_SIZE,
    restMs,
    async prepare(endings) {
      const ended = endings.map(({ match }) => match);
      const results: AuditResult[] = [];
      for await (const result of auditor.examine(await unauditedAmong(auditor.query, ended)))
        results.push(result);
      return (transaction) =>
        saveResults((text, ...values) => transaction.$queryRaw(text, ...values), results);
    },
  };
}

/** One step of a pass over all matches. A pass begins at most once a day, and takes as long as it needs. */
async function patrol({ database, clock, rooms }: PlayContext, auditor: Auditor): Promise<void> {
  let { begunAt, before } = patrolSchema.parse(await readSetting(database.prisma, PATROL));
  if (before === 0) {
    if (Math.abs(clock.now() - begunAt) < PATROL_EVERY_MS) return;
    [begunAt, before] = [Math.floor(clock.now()), (await lastMatchNumber(auditor.query)) + 1];
  }
  const batch = await tracedNumbers(auditor.query, before, PATROL_SIZE);
  // A match that this node is playing will be audited when it ends.
  await auditor.audit(batch.filter((number) => !rooms.isRunning(number)));
  await writeSetting(database.prisma, PATROL, `v1 ${begunAt} ${batch[PATROL_SIZE - 1] ?? 0}`);
}

/**
 * Audits each match soon after it ends, and goes over all matches again to find rows changed later.
 * The first begins after one pause, which leaves a starting node to its players.
 */
export async function auditInBackground(context: PlayContext, auditor: Auditor): Promise<void> {
  const { config, clock, database, followers, jobs, stopping } = context;
  const pauseMs = config.AUDIT_SECONDS * 1000;
  const cancel = clock.after(pauseMs, () => followers.add(follower(auditor, pauseMs)));
  stopping.addEventListener('abort', cancel);
  jobs.define(PATROL, {
    waitsMs: PATROL_LEASE_MS,
    async run() {
      // A node that is stopping has not failed, and hands the job back.
      await patrol(context, auditor).catch((error) => stopping.aborted || Promise.reject(error));
      return clock.now() + pauseMs;
    },
  });
  await jobs.schedule(database.prisma, PATROL, [''], clock.now() + pauseMs);
}
