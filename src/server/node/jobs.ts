import { repeat } from '../../platform/clock.js';
import { afterCommit, type Transaction } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';

export interface JobKind {
  /**
   * Does what is due for one subject, and says when to come again, if ever. It may be called early, twice, or on
   * two nodes at once. If it throws, or its node dies, it is called again when the lease has run out.
   */
  run(subject: string, attempts: number): Promise<number | undefined>;
  /** For a job that waits on another machine: it holds up no other, and its lease is longer by this much. */
  readonly waitsMs?: number;
}

interface Worker extends JobKind {
  readonly kind: string;
  readonly running: Set<Promise<void>>;
  claiming?: Promise<boolean>;
}

const LOOK_MS = 1000;
const LEASE_MS = 5000;
const AT_ONCE = 32;

type Needs = Pick<Services, 'clock' | 'database' | 'log'>;

/** Every node asks this each second, so it goes past Prisma. */
export async function kindsDue({ pool }: Needs['database'], now: number): Promise<string[]> {
  const text = 'SELECT DISTINCT kind FROM jobs WHERE due_at <= $1';
  return (await pool.query({ name: 'kinds due', text, values: [now] })).rows.map(({ kind }) => kind);
}

/** All work that is due later. A job is a row, so it outlives its node, and whichever node finds it due does it. */
export class Jobs {
  readonly #needs: Needs;
  readonly #workers = new Map<string, Worker>();
  #stopLooking: (() => Promise<void>) | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  define(kind: string, definition: JobKind): void {
    this.#workers.set(kind, { ...definition, kind, running: new Set() });
  }

  /** Something that one of the nodes does every so often. */
  async every(kind: string, ms: number, action: () => Promise<unknown>): Promise<void> {
    const { clock, database } = this.#needs;
    this.define(kind, { run: () => action().then(() => clock.now() + ms) });
    await this.schedule(database.prisma, kind, [''], clock.now() + ms);
  }

  /** A subject has one job of a kind. If that is due sooner, it stays so. */
  async schedule(
    transaction: Transaction,
    kind: string,
    subjects: readonly string[],
    at: number,
  ): Promise<void> {
    if (subjects.length === 0) return;
    await transaction.$executeRaw`
      INSERT INTO jobs (kind, subject, due_at) SELECT DISTINCT ${kind}::text, unnest(${subjects}::text[]), ${at}::float8 ORDER BY 2
      ON CONFLICT (kind, subject) DO UPDATE SET due_at = least(jobs.due_at, excluded.due_at), claim = NULL`;
    if (at <= this.#needs.clock.now()) afterCommit(transaction, () => void this.#work(kind));
  }

  start(): void {
    const { clock, database, log } = this.#needs;
    const look = async (): Promise<void> => {
      await Promise.all((await kindsDue(database, clock.now())).map((kind) => this.#work(kind)));
    };
    const warn = (err: unknown): void => log.warn({ err }, 'could not look for jobs');
    this.#stopLooking = repeat(clock, LOOK_MS, () => look().catch(warn), 0);
  }

  /** Resolves when this node has no job in hand. */
  async idle(): Promise<void> {
    for (const worker of this.#workers.values()) {
      await worker.claiming;
      await Promise.all(worker.running);
    }
  }

  async close(): Promise<void> {
    const stopped = this.#stopLooking?.();
    this.#stopLooking = undefined;
    await stopped;
    await this.idle();
  }

  async #work(kind: string): Promise<void> {
    const worker = this.#workers.get(kind);
    for (let hasMore = true; worker && hasMore; ) {
      worker.claiming = Promise.resolve(worker.claiming)
        .then(() => this.#claim(worker))
        .catch((err) => {
          this.#needs.log.warn({ err, job: kind }, 'could not take a job');
          return false;
        });
      hasMore = await worker.claiming;
      if (worker.waitsMs) return;
      await Promise.all(worker.running);
    }
  }

  /**
   * Begins the due jobs for which there is room, and says whether more may be due. Those that have been tried
   * least go first, so that no number of hopeless ones can keep a new one waiting.
   */
  async #claim(worker: Worker): Promise<boolean> {
    const { clock, database, log } = this.#needs;
    const { kind, running, waitsMs = 0 } = worker;
    const [room, now, claim] = [AT_ONCE - running.size, clock.now(), randomToken(8)];
    if (!this.#stopLooking) return false;
    const claimed = await database.prisma.$queryRaw<{ subject: string; attempts: number }[]>`
      UPDATE jobs SET due_at = ${now + LEASE_MS + waitsMs}, claim = ${claim}, attempts = attempts + 1
      WHERE kind = ${kind} AND subject = ANY(ARRAY(SELECT subject FROM jobs WHERE kind = ${kind} AND due_at <= ${now}
        ORDER BY attempts, due_at LIMIT ${room} FOR UPDATE SKIP LOCKED))
      RETURNING subject, attempts`;
    const hasMore = claimed.length === room;
    for (const { subject, attempts } of claimed) {
      const done: Promise<void> = worker
        .run(subject, attempts)
        .then((next) => this.#settle({ kind, subject, claim }, next))
        .catch((err) => log.warn({ err, job: kind, subject }, 'a job failed, and will be tried again'))
        .finally(() => {
          running.delete(done);
          if (waitsMs && hasMore) void this.#work(kind);
        });
      running.add(done);
    }
    return hasMore;
  }

  /** Does nothing if the job has been scheduled anew meanwhile, which takes the claim away. */
  async #settle(where: { kind: string; subject: string; claim: string }, next?: number): Promise<void> {
    const { clock, database } = this.#needs;
    const { job } = database.prisma;
    if (next === undefined) await job.deleteMany({ where });
    else await job.updateMany({ where, data: { dueAt: Math.max(next, clock.now() + 1) } });
  }
}
