import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { RouteContext } from '../../server/routes/context.js';
import type { Auditor } from './auditor.js';
import { lastMatchNumber, tracedNumbers } from './store/dossier.js';
import { readSetting, writeSetting } from './store/settings.js';

const HOLDER = 'background-audit-node';
const PATROL = 'background-audit-patrol';

const BATCH_SIZE = 10;
const PATROL_SIZE = 25;
const PATROL_EVERY_MS = 24 * 3600 * 1000;
/** After each batch it rests this many times as long as the batch took, which on a busy node is longer. */
const REST_FACTOR = 9;
/** A match gets its number a moment before its row, so the latest numbers are looked at again. */
const NUMBERS_IN_FLIGHT = 100;

/** Stored as `v1 BEGUN_AT BEFORE`: when this pass began, and the number below which it goes on. */
const patrolSchema = z
  .string()
  .regex(/^v1 \d{1,15} \d{1,9}$/)
  .transform((text) => text.split(' ').map(Number))
  .transform(([, begunAt = 0, before = 0]) => ({ begunAt, before }))
  .catch({ begunAt: 0, before: 0 });

/** Audits each match soon after it ends, and goes over all matches again, to find rows changed later. */
export class BackgroundAudit {
  readonly #context: RouteContext;
  readonly #auditor: Auditor;
  /** Every match up to this number has ended and been audited. */
  #settledUpTo = 0;

  constructor(context: RouteContext, auditor: Auditor) {
    this.#context = context;
    this.#auditor = auditor;
  }

  /** Resolves when the node stops. */
  async run(): Promise<void> {
    const { config, stopping, log } = this.#context;
    while (config.AUDIT_SECONDS > 0 && !stopping.aborted) {
      try {
        await sleep(config.AUDIT_SECONDS * 1000, undefined, { signal: stopping });
        if (!(await this.#takeCharge())) continue;
        await this.#auditNewlyEnded();
        await this.#patrol();
      } catch (err) {
        if (!stopping.aborted) log.warn({ err }, 'the background audit failed, and will try again');
      }
    }
  }

  /** One node does the work for as long as it lives. Two that take charge at once sort it out a round later. */
  async #takeCharge(): Promise<boolean> {
    const { database, uptime } = this.#context;
    if (!database.shared) return true;
    const holder = await readSetting(database.prisma, HOLDER);
    if (holder === uptime.node) return true;
    if (!uptime.otherNodes.includes(holder ?? '')) await writeSetting(database.prisma, HOLDER, uptime.node);
    return false;
  }

  async #auditNewlyEnded(): Promise<void> {
    const { prisma } = this.#context.database;
    const [{ open }] = await prisma.$queryRaw<[{ open: number | null }]>`SELECT least(
      (SELECT min(number) FROM matches WHERE state = 'waiting'),
      (SELECT min(number) FROM matches WHERE state = 'playing'),
      (SELECT max(number) FROM matches) - ${NUMBERS_IN_FLIGHT}::int) AS open`;
    const span = { after: this.#settledUpTo };
    for await (const batch of this.#auditor.search.batches(
      { state: 'ended', verdict: 'unaudited' },
      BATCH_SIZE,
      span,
    )) {
      await this.#auditAndRest(batch);
      if (!(await this.#takeCharge())) return;
    }
    this.#settledUpTo = Math.max(0, (open ?? 0) - 1);
  }

  /** A pass begins at most once a day, and takes as long as it needs. */
  async #patrol(): Promise<void> {
    const { prisma } = this.#context.database;
    let { begunAt, before } = patrolSchema.parse(await readSetting(prisma, PATROL));
    if (before === 0) {
      if (Math.abs(Date.now() - begunAt) < PATROL_EVERY_MS) return;
      [begunAt, before] = [Date.now(), (await lastMatchNumber(prisma)) + 1];
    }
    const batch = await tracedNumbers(prisma, before, PATROL_SIZE);
    // A match that this node is playing will be audited when it ends.
    const atRest = batch.filter((number) => !this.#context.rooms.isRunning(number));
    if (atRest.length > 0) await this.#auditAndRest(atRest);
    await writeSetting(prisma, PATROL, `v1 ${begunAt} ${batch[PATROL_SIZE - 1] ?? 0}`);
  }

  async #auditAndRest(numbers: readonly number[]): Promise<void> {
    await this.#auditor.wake();
    const begunAt = performance.now();
    await this.#auditor.audit(numbers);
    await sleep((performance.now() - begunAt) * REST_FACTOR, undefined, { signal: this.#context.stopping });
  }
}
