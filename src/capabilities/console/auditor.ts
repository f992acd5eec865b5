import { Counter } from 'prom-client';
import { Tinypool } from 'tinypool';
import { packageFile } from '../../platform/package-file.js';
import { RefusedError } from '../../protocol/index.js';
import type { RouteContext } from '../../server/routes/context.js';
import type { InputFile, Report } from '../../verify/index.js';
import type { Case } from './examine.js';
import { fileNamesOf } from './files.js';
import type { AuditLine, Dispute, Filter, Inspection } from './protocol.js';
import { type Dossier, lastMatchNumber, readDossier, tracedNumbers } from './store/dossier.js';
import { type AuditResult, saveResults } from './store/results.js';
import { MatchSearch } from './store/search.js';
import { trustedKeys } from './trusted-keys.js';
import type * as tasks from './worker.js';

type Tasks = typeof tasks;

const BATCH_SIZE = 25;
const IDLE_THREAD_MS = 60_000;

function isUnknown({ match, entryPages, games, archives, seal }: Dossier): boolean {
  return !match && !seal && entryPages.length + games.length + archives.length === 0;
}

/**
 * Audits matches on one thread of its own, which is started when needed. Each caller has one short query
 * or one match under way at a time, so neither play nor another admin waits behind a bulk audit.
 */
export class Auditor {
  readonly search: MatchSearch;
  readonly #context: RouteContext;
  readonly #audits: Counter;
  readonly #pool = new Tinypool({
    filename: packageFile('dist/capabilities/console/worker.js').href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_THREAD_MS,
    useAtomics: false,
  });

  constructor(context: RouteContext) {
    this.#context = context;
    this.#pool.on('error', (err) => context.log.error({ err }, 'the audit thread failed'));
    this.search = new MatchSearch(context.database.prisma);
    this.#audits = new Counter({
      name: 'fairgammon_audits_total',
      help: 'Audits of one match',
      labelNames: ['verdict'],
      registers: [context.metrics.registry],
    });
  }

  /** Audits matches, and stores their verdicts. */
  async audit(numbers: readonly number[]): Promise<AuditResult[]> {
    const { database, stopping } = this.#context;
    const pinnedKeys = await trustedKeys(this.#context);
    const results: AuditResult[] = [];
    for (const number of numbers) {
      stopping.throwIfAborted();
      results.push(
        await this.#run('audit', { dossier: await readDossier(database.prisma, number), pinnedKeys }),
      );
    }
    await this.#save(results);
    return results;
  }

  /** With no filter it goes by every number ever handed out, so that it also meets what was deleted. */
  async *auditAll(filter: Filter): AsyncGenerator<AuditLine> {
    const isWholeSite = Object.keys(filter).length === 0;
    const before = (await lastMatchNumber(this.#context.database.prisma)) + 1;
    const totals = { audited: 0, failed: 0, unaccounted: 0 };
    let previous = before;
    function* gapAbove(number: number): Generator<AuditLine> {
      if (isWholeSite && number + 1 < previous) {
        totals.unaccounted += previous - number - 1;
        yield { type: 'gap', from: number + 1, to: previous - 1 };
      }
      previous = number;
    }

    yield { type: 'start', total: await this.search.count(filter, { before }) };
    const batches = isWholeSite ? this.#traced(before) : this.search.batches(filter, BATCH_SIZE, { before });
    for await (const batch of batches) {
      for (const { match, audit } of await this.audit(batch)) {
        yield* gapAbove(match);
        totals.audited++;
        if (audit.finding) totals.failed++;
        yield { type: 'match', match, ...audit };
      }
    }
    yield* gapAbove(0);
    yield { type: 'end', ...totals };
  }

  async inspect(number: number): Promise<Inspection<Report>> {
    const matter = await this.#open(number);
    const { result, ...seen } = await this.#run('inspect', matter);
    await this.#save([result]);
    const { match, archives } = matter.dossier;
    if (!match) {
      const message = `Match ${number} was deleted from the database, though other rows of it remain.`;
      throw new RefusedError({ code: 'not-found', message });
    }
    return { match: { ...match, audit: result.audit }, ...seen, files: fileNamesOf(match, archives) };
  }

  async dispute(number: number | undefined, files: InputFile[]): Promise<Dispute<Report>> {
    const matter = number === undefined ? undefined : await this.#open(number);
    const ruling = await this.#run('dispute', { matter, files });
    if ('refusal' in ruling) throw new RefusedError(ruling.refusal);
    return ruling;
  }

  /** Resolves once the thread has started and is free. */
  wake(): Promise<void> {
    return this.#run('wake', null);
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  async *#traced(from: number): AsyncGenerator<number[]> {
    for (let before: number | undefined = from; before !== undefined; ) {
      const batch = await tracedNumbers(this.#context.database.prisma, before, BATCH_SIZE);
      if (batch.length > 0) yield batch;
      before = batch.at(-1);
    }
  }

  async #open(number: number): Promise<Case> {
    const dossier = await readDossier(this.#context.database.prisma, number);
    if (isUnknown(dossier))
      throw new RefusedError({ code: 'not-found', message: `There is no match ${number}.` });
    return { dossier, pinnedKeys: await trustedKeys(this.#context) };
  }

  async #save(results: readonly AuditResult[]): Promise<void> {
    const { database, log } = this.#context;
    for (const { match, audit } of results) {
      this.#audits.inc({ verdict: audit.verdict });
      if (!audit.finding) continue;
      log.error(
        { match, code: audit.finding.code, subject: audit.finding.subject },
        'a match failed its audit',
      );
    }
    await saveResults(database.prisma, results);
  }

  #run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.#pool.run(task, { name });
  }
}
