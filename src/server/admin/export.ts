import { stringify } from 'csv-stringify/sync';
import type { EXPORT_FORMATS } from '../../api/admin.js';
import type { AuditedMatch, Filter } from '../../api/audit.js';
import { SPREADSHEET_CSV } from '../../platform/csv.js';
import type { MatchSearch } from './audit/store/search.js';

const BATCH_SIZE = 50;

/** Each column's heading, and the path to its value in an `AuditedMatch`. */
const COLUMNS = Object.entries({
  number: 'number',
  id: 'id',
  created_at: 'createdAt',
  ended_at: 'endedAt',
  variant: 'variant',
  dice: 'dice',
  length: 'length',
  state: 'state',
  white: 'white.name',
  black: 'black.name',
  white_score: 'score.white',
  black_score: 'score.black',
  winner: 'winner',
  end_reason: 'endReason',
  verdict: 'audit.verdict',
  audited_at: 'audit.at',
  finding: 'audit.finding.code',
  subject: 'audit.finding.subject',
  game: 'audit.finding.game',
  event: 'audit.finding.seq',
  expected: 'audit.finding.expected',
  actual: 'audit.finding.actual',
}).map(([header, key]) => ({ header, key }));

const CSV = { columns: COLUMNS, ...SPREADSHEET_CSV };

export const JSON_LINES = 'application/x-ndjson; charset=utf-8';

interface Format {
  readonly type: string;
  readonly head: string;
  lines(matches: AuditedMatch[]): string;
}

export const FORMATS: Record<(typeof EXPORT_FORMATS)[number], Format> = {
  csv: {
    type: 'text/csv; charset=utf-8',
    // Without the byte order mark, Excel misreads names that are not ASCII.
    head: `\ufeff${COLUMNS.map(({ header }) => header).join(',')}\r\n`,
    lines: (matches) => stringify(matches, CSV),
  },
  jsonl: {
    type: JSON_LINES,
    head: '',
    lines: (matches) => matches.map((match) => `${JSON.stringify(match)}\n`).join(''),
  },
};

export async function* exportMatches(
  search: MatchSearch,
  filter: Filter,
  format: Format,
): AsyncGenerator<string> {
  yield format.head;
  for await (const batch of search.batches(filter, BATCH_SIZE))
    yield format.lines(await search.matches(batch));
}
