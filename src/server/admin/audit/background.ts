import { setTimeout as rest } from 'node:timers/promises';
import * as z from 'zod';
import { repeat } from '../../../platform/clock.js';
import type { Follower } from '../../node/followers.js';
import type { PlayContext } from '../../play/index.js';
import { ENDINGS, type Ending } from '../../play/index.js';
import type { Auditor } from './auditor.js';
import { untilLull } from './lull.js';
import { lastMatchNumber, tracedNumbers } from './store/numbers.js';
import { QueryQueue } from './store/query-queue.js';
import { type AuditResult, saveResults, unauditedAmong } from './store/results.js';
import { readSetting, writeSetting } from './store/settings.js';

const HOLDER = 'background-audit-node';
const PATROL = 'background-audit-patrol';

const BATCH_SIZE = 10;
const PATROL_SIZE = 25;
const PATROL_EVERY_MS = 24 * 3600 * 1000;
/** After each batch it rests this many times as long as the batch took. */
const REST_FACTOR = 9;

/** Stored as `v1 BEGUN_AT BEFORE`: when this pass began, and the number below which it goes on. */
const patrolSchema = z
  .string()
  .regex(/^v1 \d{1,15} \d{1,9}$/)
  .transform((text) => text.split(' ').map(Number))
  .transform(([, begunAt = 0, before = 0]) => ({ begunAt, before }))
  .catch({ begunAt: 0, before: 0 });

type Examine = (numbers: readonly number[]) => Promise<AuditResult[]>;

/** It shares out the processor, so it goes by real time and not by the server's clock. */
function gently(auditor: Auditor, signal: AbortSignal): Examine {
  let restedAt = 0;
  return async (numbers) => {
    if (numbers.length === 0) return [];
    await rest(Math.max(0, restedAt - performance.now()), undefined, { signal });
    await untilLull(signal);
    await auditor.wake();
    const begunAt = performance.now();
    const results = await auditor.examine(numbers);
    restedAt = performance.now() + (performance.now() - begunAt) * REST_FACTOR;
    return results;
  };
}

function follower({ queue }: Auditor, examine: Examine, restMs: number): Follower<Ending> {
  return {
    feed: ENDINGS,
    name: 'audit',
    batchSize: BATCH_SIZE,
    restMs,
    async prepare(endings) {
      const ended = endings.map(({ match }) => match);
      const results = await examine(await unauditedAmong(queue, ended));
      return (transaction) => saveResults(new QueryQueue(transaction), results);
    },
  };
}

/** One node patrols for as long as it lives. Two that take charge at once sort it out a round later. */
async function isInCharge({ database, uptime }: PlayContext): Promise<boolean> {
  if (!database.shared) return true;
  const holder = await readSetting(database.prisma, HOLDER);
  if (holder === uptime.node) return true;
  if (!uptime.otherNodes.includes(holder ?? '')) await writeSetting(database.prisma, HOLDER, uptime.node);
  return false;
}

/** One step of a pass over all matches. A pass begins at most once a day, and takes as long as it needs. */
async function patrol(context: PlayContext, { queue }: Auditor, examine: Examine): Promise<void> {
  const { database, clock, rooms } = context;
  if (!(await isInCharge(context))) return;
  let { begunAt, before } = patrolSchema.parse(await readSetting(database.prisma, PATROL));
  if (before === 0) {
    if (Math.abs(clock.now() - begunAt) < PATROL_EVERY_MS) return;
    [begunAt, before] = [Math.floor(clock.now()), (await lastMatchNumber(queue)) + 1];
  }
  const batch = await tracedNumbers(queue, before, PATROL_SIZE);
  // A match that this node is playing will be audited when it ends.
  await saveResults(queue, await examine(batch.filter((number) => !rooms.isRunning(number))));
  await writeSetting(database.prisma, PATROL, `v1 ${begunAt} ${batch[PATROL_SIZE - 1] ?? 0}`);
}

/**
 * Audits each match soon after it ends, and goes over all matches again to find rows changed later.
 * Both begin after one pause, which leaves a starting node to its players. Gives a function that stops them.
 */
export function auditInBackground(context: PlayContext, auditor: Auditor): () => Promise<void> {
  const { config, clock, followers, stopping, log } = context;
  const pauseMs = config.AUDIT_SECONDS * 1000;
  const examine = gently(auditor, stopping);
  const cancel = clock.after(pauseMs, () => followers.add(follower(auditor, examine, pauseMs)));
  const stopPatrol = repeat(clock, pauseMs, () =>
    patrol(context, auditor, examine).catch((err) => {
      if (!stopping.aborted) log.warn({ err }, 'the daily audit failed, and will try again');
    }),
  );
  return () => {
    cancel();
    return stopPatrol();
  };
}
