import type { Pool } from 'pg';
import {
  type ChainedEvent,
  type MatchSummary,
  matchSummarySchema,
  type SignedHead,
} from '../../protocol/index.js';
import type { Database } from '../database/database.js';
import type { Archive, PrismaClient, Sequence } from '../generated/client.js';
import type { EntryRow, MatchRow } from './change.js';

const LOBBY_SIZE = 100;

export function summaryOf(row: MatchRow): MatchSummary {
  return matchSummarySchema.parse({
    ...row,
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
    white: { name: row.whiteName, bot: row.whiteBot },
    black: row.blackName === null ? null : { name: row.blackName, bot: row.blackBot },
    score: { white: row.whiteScore, black: row.blackScore },
  });
}

/** Reads of matches. Those that every match makes several times go past Prisma, as its writes do. */
export class MatchStore {
  readonly #prisma: PrismaClient;
  readonly #pool: Pool;

  constructor({ prisma, pool }: Database) {
    this.#prisma = prisma;
    this.#pool = pool;
  }

  find(id: string): Promise<MatchRow | null> {
    return this.#prisma.match.findUnique({ where: { id } });
  }

  listed(state: MatchSummary['state']): Promise<MatchRow[]> {
    return this.#prisma.match.findMany({
      where: { state, listed: true },
      orderBy: { number: 'desc' },
      take: LOBBY_SIZE,
    });
  }

  async entriesAfter(match: number, position: number): Promise<EntryRow[]> {
    const text = `SELECT position, seq, body, head, command, due_at AS "dueAt" FROM entries
      WHERE match = $1 AND position > $2 ORDER BY position`;
    return (await this.#pool.query({ name: 'entries after', text, values: [match, position] })).rows;
  }

  /** What a client that has the events up to `seq` still needs: the later events, and all notes. */
  async backlog(
    match: number,
    seq: number,
    upToPosition: number,
  ): Promise<Pick<EntryRow, 'seq' | 'body' | 'head'>[]> {
    const text = `SELECT seq, body, head FROM entries
      WHERE match = $1 AND position <= $2 AND (seq IS NULL OR seq > $3) ORDER BY position`;
    return (await this.#pool.query({ name: 'backlog', text, values: [match, upToPosition, seq] })).rows;
  }

  async history(match: number): Promise<{ events: ChainedEvent[]; heads: SignedHead[] }> {
    const chained = (await this.entriesAfter(match, 0)).filter(({ seq }) => seq !== null);
    return {
      events: chained.map(({ body }) => JSON.parse(body)),
      heads: chained.flatMap(({ head }) => (head === null ? [] : [JSON.parse(head)])),
    };
  }

  sequences(match: number, game: number): Promise<Sequence[]> {
    return this.#prisma.sequence.findMany({ where: { match, game } });
  }

  archive(match: number, game: number): Promise<Archive | null> {
    return this.#prisma.archive.findUnique({ where: { match_game: { match, game } } });
  }

  /** The ids of unfinished matches in which a timer may have run out. */
  async overdue(now: number): Promise<string[]> {
    const rows = await this.#prisma.$queryRaw<{ id: string }[]>`
      SELECT id FROM matches WHERE state IN ('waiting', 'playing')
      AND (SELECT due_at FROM entries WHERE match = number ORDER BY position DESC LIMIT 1) <= ${now}::float8`;
    return rows.map(({ id }) => id);
  }

  newMatchNumber(): Promise<number> {
    return this.#next('matches_number_seq');
  }

  newGameId(): Promise<number> {
    return this.#next('games_id_seq');
  }

  async #next(counter: string): Promise<number> {
    const { rows } = await this.#pool.query({
      name: counter,
      text: `SELECT nextval('${counter}')::int AS next`,
    });
    return rows[0].next;
  }
}
