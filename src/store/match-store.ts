import {
  type ChainedEvent,
  type MatchSummary,
  matchSummarySchema,
  type SignedHead,
} from '../protocol/index.js';
import type { EntryRow, MatchRow } from './change.js';
import type { Archive, PrismaClient, Sequence } from './generated/client.js';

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

/** Reads of matches. All writes go through `GroupCommit`. */
export class MatchStore {
  readonly #prisma: PrismaClient;

  constructor(prisma: PrismaClient) {
    this.#prisma = prisma;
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

  entriesAfter(match: number, position: number): Promise<EntryRow[]> {
    return this.#prisma.$queryRaw`
      SELECT position, seq, body, head, command, due_at AS "dueAt" FROM entries
      WHERE match = ${match} AND position > ${position} ORDER BY position`;
  }

  /** What a client that has the events up to `seq` still needs: the later events, and all notes. */
  backlog(
    match: number,
    seq: number,
    upToPosition: number,
  ): Promise<Pick<EntryRow, 'seq' | 'body' | 'head'>[]> {
    return this.#prisma.$queryRaw`
      SELECT seq, body, head FROM entries
      WHERE match = ${match} AND position <= ${upToPosition} AND (seq IS NULL OR seq > ${seq}) ORDER BY position`;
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
    const [{ next }] = await this.#prisma.$queryRaw<
      [{ next: number }]
    >`SELECT nextval(${counter}::regclass)::int AS next`;
    return next;
  }
}
