import type { AuditLine, Filter } from '../../../api/audit.js';
import type { Auditor } from './auditor.js';
import { gapsBetween, lastMatchNumber, tracedNumbers } from './store/numbers.js';

const BATCH_SIZE = 25;

async function* tracedBatches({ query }: Auditor, from: number): AsyncGenerator<number[]> {
  for (let before: number | undefined = from; before !== undefined; ) {
    const batch = await tracedNumbers(query, before, BATCH_SIZE);
    if (batch.length > 0) yield batch;
    before = batch.at(-1);
  }
}

/** With no filter it goes by every number ever handed out, so that it also meets what was deleted. */
export async function* auditInBulk(
  auditor: Auditor,
  filter: Filter,
  signal: AbortSignal,
): AsyncGenerator<AuditLine> {
  const { query, search } = auditor;
  const isWholeSite = Object.keys(filter).length === 0;
  const before = (await lastMatchNumber(query)) + 1;
  const totals = { audited: 0, failed: 0, unaccounted: 0 };
  let previous = before;
  async function* gapAbove(number: number): AsyncGenerator<AuditLine> {
    for (const { from, to } of isWholeSite ? await gapsBetween(query, number, previous) : []) {
      totals.unaccounted += to - from + 1;
      yield { type: 'gap', from, to };
    }
    previous = number;
  }

  yield { type: 'start', total: await search.count(filter, before) };
  const batches = isWholeSite ? tracedBatches(auditor, before) : search.batches(filter, BATCH_SIZE, before);
  for await (const batch of batches) {
    for (const { match, audit } of await auditor.audit(batch, signal)) {
      yield* gapAbove(match);
      totals.audited++;
      if (audit.finding) totals.failed++;
      yield { type: 'match', match, ...audit };
    }
  }
  yield* gapAbove(0);
  yield { type: 'end', ...totals };
}
