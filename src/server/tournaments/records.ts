import { LRUCache } from 'lru-cache';
import { refused } from '../../game/protocol/index.js';
import { apply } from '../../game/tournament/apply.js';
import type { TournamentEvent } from '../../game/tournament/events.js';
import { fork, initialState, type Tournament } from '../../game/tournament/state.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';

const KEPT = 200;
const EVENTS_AT_ONCE = 250;

/** Prisma would take 30 ms to prepare the statement for a list of 256 names. */
export async function storeEvents(
  transaction: Transaction,
  tournament: string,
  events: readonly TournamentEvent[],
): Promise<void> {
  const [seqs, bodies] = [events.map(({ seq }) => seq), events.map((event) => JSON.stringify(event))];
  await transaction.$executeRaw`INSERT INTO tournament_events (tournament, seq, body)
    SELECT ${tournament}, * FROM unnest(${seqs}::int[], ${bodies}::text[])`;
}

/** The league that follows this one. One that was cancelled can be made again. */
export function seasonAfter({ tournament }: Transaction, previous: string): Promise<{ id: string } | null> {
  return tournament.findFirst({ where: { previous, stage: { not: 'cancelled' } }, select: { id: true } });
}

/** Reads tournaments. A record only grows, so a node keeps its fold and asks for what is new. */
export class Records {
  readonly #prisma: PrismaClient;
  readonly #folds = new LRUCache<string, Tournament>({ max: KEPT });

  constructor(prisma: PrismaClient) {
    this.#prisma = prisma;
  }

  /** What is given is never changed afterwards, and is the same object for as long as nothing happens. */
  async read(id: string): Promise<Tournament> {
    const known = this.#folds.get(id);
    let state = known;
    for await (const event of this.eventsOf(id, known?.last.seq)) {
      if (state && state === known) state = fork(state);
      if (event.type === 'created') state = initialState(event);
      else if (state) apply(state, event);
    }
    if (!state) throw refused('no-such-tournament', 'There is no such tournament.');
    this.#folds.set(id, state);
    return state;
  }

  async *eventsOf(tournament: string, after = 0): AsyncGenerator<TournamentEvent> {
    for (let seq = after; ; seq += EVENTS_AT_ONCE) {
      const rows = await this.#prisma.tournamentEvent.findMany({
        where: { tournament, seq: { gt: seq } },
        orderBy: { seq: 'asc' },
        take: EVENTS_AT_ONCE,
      });
      for (const { body } of rows) yield JSON.parse(body);
      if (rows.length < EVENTS_AT_ONCE) return;
    }
  }
}
