import { Prisma, type PrismaClient } from '../../../store/generated/client.js';
import type { AuditedMatch, Filter } from '../protocol.js';

const { sql, raw, join, empty } = Prisma;

/** No query looks at more match numbers than this, so none holds up play, however large the table. */
const WINDOW = 10_000;
const NAMES_SCANNED = 500;
const NAMES_OFFERED = 8;
const DELETED_SHOWN = 50;

/** The match numbers between two bounds, neither included. */
export interface Span {
  readonly after?: number | undefined;
  readonly before?: number | undefined;
}

const iso = (column: string): Prisma.Sql =>
  raw(`to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);

/** An `AuditedMatch`, from `matches LEFT JOIN audits`. It names its columns, so no secret comes along. */
export const AUDITED_MATCH = sql`json_build_object(
  'id', id, 'number', number, 'createdAt', ${iso('created_at')}, 'variant', variant, 'length', length,
  'cube', cube, 'dice', dice, 'clock', clock, 'listed', listed, 'state', state,
  'white', json_build_object('name', white_name, 'bot', white_bot),
  'black', CASE WHEN black_name IS NOT NULL THEN json_build_object('name', black_name, 'bot', black_bot) END,
  'score', json_build_object('white', white_score, 'black', black_score),
  'winner', winner, 'endReason', end_reason, 'endedAt', ${iso('ended_at')},
  'audit', CASE WHEN verdict IN ('consistent', 'failed') THEN json_build_object(
    'verdict', verdict, 'at', coalesce(${iso('audited_at')}, ''),
    'finding', CASE WHEN num_nulls(code, text, subject, expected, actual) = 0 THEN json_build_object(
      'code', code, 'text', text, 'subject', subject, 'game', game, 'seq', seq,
      'expected', expected, 'actual', actual) END) END)`;

const nameKey = (column: string): Prisma.Sql => raw(`name_key(${column}) COLLATE "C"`);
const NAME_COLUMNS = ['white_name', 'black_name'];

/** Whether the player in a column is the one asked for. It is spelled as the indexes are. */
export function isNamed(column: string, player: string): Prisma.Sql {
  return sql`${nameKey(column)} = name_key(${player})`;
}

function conditionsOf(filter: Filter, low: number, high: number): Prisma.Sql {
  const { from, to, variant, dice, state, verdict } = filter;
  const audited = sql`SELECT match FROM audits WHERE match BETWEEN ${low} AND ${high}`;
  const conditions = [
    sql`number BETWEEN ${low} AND ${high}`,
    from && sql`created_at >= ${`${from}T00:00:00Z`}::timestamptz`,
    to && sql`created_at <= ${`${to}T23:59:59.999Z`}::timestamptz`,
    variant && sql`variant = ${variant}`,
    dice && sql`dice = ${dice}`,
    state && sql`state = ${state}`,
    // Unlike NOT IN, this is planned as one hash of the window, and not as a look-up for each match.
    verdict === 'unaudited' && sql`(number IN (${audited})) IS FALSE`,
    verdict && verdict !== 'unaudited' && sql`number IN (${audited} AND verdict = ${verdict})`,
  ];
  return join(conditions.filter(Boolean), ' AND ');
}

/** The numbers in one window. A query for each seat, unlike one with OR, reads its index in order. */
function selection(filter: Filter, low: number, high: number, limit?: number): Prisma.Sql {
  const newest = limit === undefined ? empty : sql`ORDER BY number DESC LIMIT ${limit}`;
  const select = sql`SELECT number FROM matches WHERE ${conditionsOf(filter, low, high)}`;
  const { player } = filter;
  if (player === undefined) return sql`${select} ${newest}`;
  const seats = NAME_COLUMNS.map((column) => sql`(${select} AND ${isNamed(column, player)} ${newest})`);
  return sql`${join(seats, ' UNION ')} ${newest}`;
}

/** Finds matches, newest first. */
export class MatchSearch {
  readonly #prisma: PrismaClient;

  constructor(prisma: PrismaClient) {
    this.#prisma = prisma;
  }

  async numbers(filter: Filter, span: Span, limit: number): Promise<number[]> {
    const found: number[] = [];
    for await (const [low, high] of this.#windows(filter, span)) {
      const query = selection(filter, low, high, limit - found.length);
      found.push(...(await this.#prisma.$queryRaw<{ number: number }[]>(query)).map(({ number }) => number));
      if (found.length === limit) break;
    }
    return found;
  }

  /** All that a filter selects, a batch at a time. Matches that are created meanwhile are left out. */
  async *batches(filter: Filter, size: number, { after, before }: Span = {}): AsyncGenerator<number[]> {
    for (;;) {
      const batch = await this.numbers(filter, { after, before }, size);
      if (batch.length > 0) yield batch;
      if (batch.length < size) return;
      before = batch.at(-1);
    }
  }

  async count(filter: Filter, span: Span = {}): Promise<number> {
    let total = 0;
    for await (const [low, high] of this.#windows(filter, span)) {
      const [{ count }] = await this.#prisma.$queryRaw<[{ count: number }]>`
        SELECT count(*)::int FROM (${selection(filter, low, high)}) AS selected`;
      total += count;
    }
    return total;
  }

  async matches(numbers: readonly number[]): Promise<AuditedMatch[]> {
    const rows = await this.#prisma.$queryRaw<{ found: AuditedMatch }[]>`
      SELECT ${AUDITED_MATCH} AS found FROM matches LEFT JOIN audits ON match = number
      WHERE number = ANY(${numbers}::int[]) ORDER BY number DESC`;
    return rows.map(({ found }) => found);
  }

  async namesBeginning(text: string): Promise<string[]> {
    const seats = NAME_COLUMNS.map(
      (column) => sql`(SELECT ${raw(column)} AS name FROM matches
        WHERE ${nameKey(column)} BETWEEN name_key(${text}) AND name_key(${`${text}\u{10ffff}`})
        ORDER BY ${nameKey(column)} LIMIT ${NAMES_SCANNED})`,
    );
    const rows = await this.#prisma.$queryRaw<{ name: string }[]>`
      ${join(seats, ' UNION ')} ORDER BY name LIMIT ${NAMES_OFFERED}`;
    return rows.map(({ name }) => name);
  }

  /** Matches whose own row is gone, as far as audits have come upon them. */
  async deleted(): Promise<number[]> {
    const rows = await this.#prisma.audit.findMany({
      select: { match: true },
      where: { verdict: 'failed', code: 'deleted-match' },
      orderBy: { match: 'desc' },
      take: DELETED_SHOWN,
    });
    return rows.map(({ match }) => match);
  }

  /** The bounds of each window, both included. */
  async *#windows({ match, game }: Filter, span: Span): AsyncGenerator<[low: number, high: number]> {
    const extent =
      game === undefined
        ? sql`SELECT min(number) AS first, max(number) AS last FROM matches`
        : sql`SELECT min(match) AS first, max(match) AS last FROM games WHERE id = ${game}`;
    const [{ first, last }] =
      await this.#prisma.$queryRaw<[{ first: number | null; last: number | null }]>(extent);
    if (first === null || last === null) return;
    const lowest = Math.max(first, match ?? 1, (span.after ?? 0) + 1);
    const highest = Math.min(last, match ?? last, (span.before ?? last + 1) - 1);
    for (let high = highest; high >= lowest; high -= WINDOW)
      yield [Math.max(lowest, high - WINDOW + 1), high];
  }
}
