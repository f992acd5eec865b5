import type { Pool } from 'pg';
import { type MatchSummary, matchSummarySchema, type Note, refused } from '../../../game/protocol/index.js';
import { currentNames } from '../../accounts/index.js';
import type { Database } from '../../db/database.js';
import type { Archive, PrismaClient } from '../../db/generated/client.js';
import type { EntryRow, MatchRow } from './change.js';

const LOBBY_SIZE = 100;

export const UNFINISHED = { state: { in: ['waiting', 'playing'] } };

export type ChatLine = Extract<Note, { type: 'chat' }>;

/** With the names that are in the match's record. */
export function summaryOf(row: MatchRow): MatchSummary {
  return matchSummarySchema.parse({
    ...row,
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
    white: { name: row.whiteName, bot: row.whiteBot, ...(row.whiteMember && { member: row.whiteMember }) },
    black:
      row.blackName === null
        ? null
        : { name: row.blackName, bot: row.blackBot, ...(row.blackMember && { member: row.blackMember }) },
    score: { white: row.whiteScore, black: row.blackScore },
  });
}

/** Summaries for people to read, in which members have their present names. */
export async function summariesOf(prisma: PrismaClient, rows: readonly MatchRow[]): Promise<MatchSummary[]> {
  const names = await currentNames(
    prisma,
    rows.flatMap((row) => [row.whiteMember, row.blackMember]),
  );
  return rows.map((row) =>
    summaryOf({
      ...row,
      whiteName: names.get(row.whiteMember) ?? row.whiteName,
      blackName: names.get(row.blackMember) ?? row.blackName,
    }),
  );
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

  async require(id: string): Promise<MatchRow> {
    const row = await this.find(id);
    if (!row) throw refused('not-found', 'There is no such match.');
    return row;
  }

  async summary(id: string): Promise<MatchSummary> {
    const [summary] = await summariesOf(this.#prisma, [await this.require(id)]);
    return summary as MatchSummary;
  }

  findByNumber(number: number): Promise<MatchRow | null> {
    return this.#prisma.match.findUnique({ where: { number } });
  }

  listed(state: MatchSummary['state']): Promise<MatchRow[]> {
    return this.#prisma.match.findMany({
      where: { state, listed: true },
      orderBy: { number: 'desc' },
      take: LOBBY_SIZE,
    });
  }

  /** The matches whose secrets are still under the sealing key. */
  unfinished(): Promise<MatchRow[]> {
    return this.#prisma.match.findMany({ where: UNFINISHED });
  }

  async entriesAfter(match: number, position: number, limit: number): Promise<EntryRow[]> {
    const text = `SELECT position, seq, body, head, command FROM entries
      WHERE match = $1 AND position > $2 ORDER BY position LIMIT $3`;
    return (await this.#pool.query({ name: 'entries after', text, values: [match, position, limit] })).rows;
  }

  /** The events after `seq` within a span of positions, and their heads, each as JSON joined by commas. */
  async eventsText(
    match: number,
    seq: number,
    positions: { readonly after: number; readonly upTo: number },
  ): Promise<{ events: string | null; heads: string | null }> {
    const text = `SELECT string_agg(body, ',' ORDER BY position) AS events, string_agg(head, ',' ORDER BY position) AS heads
      FROM entries WHERE match = $1 AND seq > $2 AND position > $3 AND position <= $4`;
    const values = [match, seq, positions.after, positions.upTo];
    return (await this.#pool.query({ name: 'events text', text, values })).rows[0];
  }

  async chat(match: number): Promise<ChatLine[]> {
    const rows = await this.#prisma.entry.findMany({
      where: { match, seq: null, body: { startsWith: '{"type":"chat"' } },
      orderBy: { position: 'asc' },
    });
    return rows.map(({ body }) => JSON.parse(body));
  }

  lastEvent(match: number): Promise<EntryRow | null> {
    return this.#prisma.entry.findFirst({
      where: { match, seq: { not: null } },
      orderBy: { position: 'desc' },
    });
  }

  async lastPosition(match: number): Promise<number> {
    const { _max } = await this.#prisma.entry.aggregate({ where: { match }, _max: { position: true } });
    return _max.position ?? 0;
  }

  /** One upload, as the server has sealed it. */
  async sequence(match: number, game: number, seat: string): Promise<Uint8Array | undefined> {
    const text = 'SELECT sealed FROM sequences WHERE match = $1 AND game = $2 AND seat = $3';
    return (await this.#pool.query({ name: 'sequence', text, values: [match, game, seat] })).rows[0]?.sealed;
  }

  archive(match: number, game: number): Promise<Archive | null> {
    return this.#prisma.archive.findUnique({ where: { match_game: { match, game } } });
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
