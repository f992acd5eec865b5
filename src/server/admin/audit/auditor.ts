import type { Piscina } from 'piscina';
import { Counter } from 'prom-client';
import { refusal } from '../../../api/admin-refusal.js';
import type { StoredMatch } from '../../../api/audit.js';
import { phrase } from '../../../api/audit-wording/phrase.js';
import { RefusedError } from '../../../game/protocol/index.js';
import { threadFor } from '../../node/thread.js';
import type { PlayContext } from '../../play/index.js';
import type { Case } from './examine.js';
import { isUnknown, readMatchRows } from './store/match-rows.js';
import { wasCleared } from './store/numbers.js';
import { type AuditResult, saveResults } from './store/results.js';
import { MatchSearch } from './store/search.js';
import type { Query } from './store/sql.js';
import { trustedKeys } from './trusted-keys.js';
import type * as tasks from './worker.js';

type Tasks = typeof tasks;

/**
 * Audits matches on one thread of its own, which is started when needed. Each caller has one short query
 * or one match under way at a time, so neither play nor another admin waits behind a bulk audit.
 */
export class Auditor {
  /** Each query waits in the fair queue, where all admins and the background audit are one asker. */
  readonly query: Query;
  readonly search: MatchSearch;
  readonly #context: PlayContext;
  readonly #audits: Counter;
  readonly #thread: Piscina;

  constructor(context: PlayContext) {
    const { database, fairQueue, log } = context;
    this.#context = context;
    this.#thread = threadFor('admin/audit/worker.js', log);
    this.query = (text, ...values) =>
      fairQueue.run('admins', () => database.prisma.$queryRaw(text, ...values));
    this.search = new MatchSearch(this.query);
    this.#audits = new Counter({
      name: 'fairgammon_audits_total',
      help: 'Audits of one match',
      labelNames: ['verdict'],
      registers: [context.metrics.registry],
    });
  }

  /** Audits matches, and stores their verdicts, also those so far if it is cut off. */
  async audit(numbers: readonly number[], signal?: AbortSignal): Promise<AuditResult[]> {
    const results: AuditResult[] = [];
    try {
      for await (const result of this.examine(numbers, signal)) results.push(result);
    } finally {
      await saveResults(this.query, results);
    }
    return results;
  }

  /** The same, for a caller who stores them. */
  async *examine(
    numbers: readonly number[],
    signal: AbortSignal = this.#context.stopping,
  ): AsyncGenerator<AuditResult> {
    const { fairQueue } = this.#context;
    const pinnedKeys = await trustedKeys(this.#context);
    for (const number of numbers) {
      signal.throwIfAborted();
      const matter = await this.#read(number, pinnedKeys);
      if (await this.#wasCleared(matter)) continue;
      const check = (): Promise<AuditResult> => this.#run('audit', matter);
      // The rest is between matches, so that an admin who asks for one is not kept waiting.
      const isLast = number === numbers.at(-1);
      yield this.#announce(await (isLast ? check() : fairQueue.runOnThread(check, signal)));
    }
  }

  /** Gives the JSON of an `Inspection`. */
  async inspect(
    number: number,
    filesOf: (match: StoredMatch, archives: readonly string[]) => string[],
  ): Promise<Uint8Array> {
    const matter = await this.open(number);
    const { archiveNames } = matter.stored;
    const [match] = await this.search.matches([number]);
    if (match)
      return this.#take(await this.#run('inspect', { matter, match, files: filesOf(match, archiveNames) }));
    await this.audit([number]);
    throw refusal('not-found', phrase('was-deleted', { match: number }));
  }

  async readComplaint(body: Blob): Promise<tasks.Complaint> {
    const complaint = await this.#run('readComplaint', body);
    if ('refusal' in complaint) throw new RefusedError(complaint.refusal);
    return complaint;
  }

  /** Gives the JSON of a `Dispute`. Without a number, the files are checked by themselves. */
  async dispute(body: Blob, number: number | undefined): Promise<Uint8Array> {
    const matter = number === undefined ? undefined : await this.open(number);
    return this.#take(await this.#run('dispute', { body, matter }));
  }

  /** The same for an id that the database lacks, if the files show that this server signed it. */
  async disputeDeleted(body: Blob, id: string): Promise<Uint8Array | undefined> {
    const answer = await this.#run('disputeDeleted', {
      body,
      id,
      pinnedKeys: await trustedKeys(this.#context),
    });
    if (answer) this.#context.log.error({ id }, 'a player holds a signature on a match that is gone');
    return answer && this.#take(answer);
  }

  /** Reads the rows of a match, or refuses if there are none. */
  async open(number: number): Promise<Case> {
    const matter = await this.#read(number, await trustedKeys(this.#context));
    if (isUnknown(matter.stored) || (await this.#wasCleared(matter)))
      throw refusal('not-found', phrase('no-match', { match: number }));
    return matter;
  }

  close(): Promise<void> {
    return this.#thread.destroy();
  }

  async #read(number: number, pinnedKeys: readonly string[]): Promise<Case> {
    return { stored: await readMatchRows(this.query, number), pinnedKeys, now: this.#context.clock.now() };
  }

  /** Asked after the rows are read, since an invitation may be deleted between two of those queries. */
  async #wasCleared({ stored }: Case): Promise<boolean> {
    return !stored.match?.black && wasCleared(this.query, stored.number);
  }

  /** Whatever an admin asked for, and whether or not it is refused, an audit made on the way is stored. */
  async #take(answer: tasks.Answer): Promise<Uint8Array> {
    if (answer.result) await saveResults(this.query, [this.#announce(answer.result)]);
    if ('refusal' in answer) throw new RefusedError(answer.refusal);
    return answer.json;
  }

  #announce(result: AuditResult): AuditResult {
    const { match, audit } = result;
    this.#audits.inc({ verdict: audit.verdict });
    if (audit.finding) {
      const { code, subject } = audit.finding;
      this.#context.log.error({ match, code, subject }, 'a match failed its audit');
    }
    return result;
  }

  #run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.#thread.run(task, { name });
  }
}
