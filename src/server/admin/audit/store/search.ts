import type { AuditedMatch, Filter } from '../../../../api/audit.js';
import { SEATS, type Seat } from '../../../../game/rules/index.js';
import { Prisma } from '../../../db/generated/client.js';
import { type NameTest, nameTestOf, presentName } from './names.js';
import { allOf, iso, type Query, windowsOf, withinDays } from './sql.js';

const { sql, join, empty } = Prisma;

const DELETED_SHOWN = 50;

/** An `AuditedMatch`, from `matches LEFT JOIN audits`. It names its columns, so no secret comes along. */
export const auditedMatch = (nameOf: (seat: Seat) => Prisma.Sql): Prisma.Sql => sql`json_build_object(
  'id', id, 'number', number, 'createdAt', ${iso('created_at')}, 'variant', variant, 'length', length,
  'cube', cube, 'dice', dice, 'clock', clock, 'listed', listed, 'rated', rated, 'state', state,
  'white', json_strip_nulls(json_build_object('name', ${nameOf('white')}, 'bot', white_bot, 'member', white_member)),
  'black', CASE WHEN black_name IS NOT NULL 
    THEN json_strip_nulls(json_build_object('name', ${nameOf('black')}, 'bot', black_bot, 'member', black_member)) END,
  'score', json_build_object('white', white_score, 'black', black_score),
  'winner', winner, 'endReason', end_reason, 'endedAt', ${iso('ended_at')},
  'audit', CASE WHEN verdict IN ('consistent', 'failed') THEN json_build_object(
    'verdict', verdict, 'at', coalesce(${iso('audited_at')}, ''),
    'finding', CASE WHEN num_nulls(code, text, subject, expected, actual) = 0 THEN json_build_object(
      'code', code, 'text', text, 'subject', subject, 'place', place, 'game', game, 'seq', seq,
      'expected', expected, 'actual', actual) END) END)`;

function conditionsOf(filter: Filter, low: number, high: number): Prisma.Sql {
  const { from, to, variant, dice, state, ending, verdict } = filter;
  const audited = sql`SELECT match FROM audits WHERE match BETWEEN ${low} AND ${high}`;
  return allOf([
    sql`number BETWEEN ${low} AND ${high}`,
    withinDays('created_at', from, to),
    variant && sql`variant = ${variant}`,
    dice && sql`dice = ${dice}`,
    state && sql`state = ${state}`,
    ending && sql`end_reason = ${ending}`,
    // Unlike NOT IN, this is planned as one hash of the window, and not as a look-up for each match.
    verdict === 'unaudited' && sql`(number IN (${audited})) IS FALSE`,
    verdict && verdict !== 'unaudited' && sql`number IN (${audited} AND verdict = ${verdict})`,
  ]);
}

/** A query for each seat, unlike one with OR, reads its index in order. */
function selection(conditions: Prisma.Sql, isNamed: NameTest | undefined, limit?: number): Prisma.Sql {
  const newest = limit === undefined ? empty : sql`ORDER BY number DESC LIMIT ${limit}`;
  const select = sql`SELECT number FROM matches WHERE ${conditions}`;
  if (!isNamed) return sql`${select} ${newest}`;
  const seats = SEATS.map((seat) => sql`(${select} AND ${isNamed(seat)} ${newest})`);
  return sql`${join(seats, ' UNION ')} ${newest}`;
}

/** Finds matches, newest first, among the numbers below `before`. */
export class MatchSearch {
  readonly #query: Query;

  constructor(query: Query) {
    this.#query = query;
  }

  async numbers(filter: Filter, before: number | undefined, limit: number): Promise<number[]> {
    const found: number[] = [];
    for (const select of await this.#selections(filter, before)) {
      const rows = await this.#query<{ number: number }[]>`${select(limit - found.length)}`;
      found.push(...rows.map(({ number }) => number));
      if (found.length === limit) break;
    }
    return found;
  }

  /** All that a filter selects, a batch at a time. Matches that are created meanwhile are left out. */
  async *batches(filter: Filter, size: number, before?: number): AsyncGenerator<number[]> {
    for (;;) {
      const batch = await this.numbers(filter, before, size);
      if (batch.length > 0) yield batch;
      if (batch.length < size) return;
      before = batch.at(-1);
    }
  }

  async count(filter: Filter, before: number): Promise<number> {
    let total = 0;
    for (const select of await this.#selections(filter, before)) {
      const [{ count }] = await this.#query<[{ count: number }]>`
        SELECT count(*)::int FROM (${select()}) AS selected`;
      total += count;
    }
    return total;
  }

  async matches(numbers: readonly number[]): Promise<AuditedMatch[]> {
    const rows = await this.#query<{ found: AuditedMatch }[]>`
      SELECT ${auditedMatch(presentName)} AS found FROM matches LEFT JOIN audits ON match = number
      WHERE number = ANY(${numbers}::int[]) ORDER BY number DESC`;
    return rows.map(({ found }) => found);
  }

  /** Matches whose own row is gone, as far as audits have come upon them. */
  async deleted(): Promise<number[]> {
    const rows = await this.#query<{ match: number }[]>`
      SELECT match FROM audits WHERE verdict = 'failed' AND code IN ('deleted-match', 'logged-and-gone')
      ORDER BY match DESC LIMIT ${DELETED_SHOWN}`;
    return rows.map(({ match }) => match);
  }

  /** One query for each window of numbers. */
  async #selections(filter: Filter, before: number | undefined): Promise<((limit?: number) => Prisma.Sql)[]> {
    const { match, game, player } = filter;
    const extent =
      game === undefined
        ? sql`SELECT min(number) AS first, max(number) AS last FROM matches`
        : sql`SELECT min(match) AS first, max(match) AS last FROM games WHERE id = ${game}`;
    const [{ first, last }] = await this.#query<[Record<'first' | 'last', number | null>]>`${extent}`;
    if (first === null || last === null) return [];
    const isNamed = player === undefined ? undefined : await nameTestOf(this.#query, player);
    const highest = Math.min(last, match ?? last, (before ?? last + 1) - 1);
    return Array.from(
      windowsOf(Math.max(first, match ?? 1), highest),
      ([low, high]) =>
        (limit) =>
          selection(conditionsOf(filter, low, high), isNamed, limit),
    );
  }
}
