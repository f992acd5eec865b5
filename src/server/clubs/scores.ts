// Each event's scores are stored, so that a table need not read every record, and taken anew when a record has grown.
import { type Finisher, scoresOf } from '../../game/club/season.js';
import { fixturesOf } from '../../game/tournament/schedule.js';
import { standingsOf } from '../../game/tournament/standings.js';
import { entrantOf, type Tournament } from '../../game/tournament/state.js';
import { type Transaction, transact } from '../db/transaction.js';
import type { ClubsContext } from './access.js';

function finishersOf(state: Tournament): Finisher[] {
  if (state.stage !== 'finished') return [];
  return standingsOf(state, fixturesOf(state)).map(({ entrant, division = 1, place, won, hasDefaulted }) => ({
    member: entrantOf(state, entrant).member,
    ...{ division, place, won, hasDefaulted },
  }));
}

/** Those that are over, and in no closed season, whose stored scores are not those of their whole record. */
export async function unscoredEvents(transaction: Transaction, club: string): Promise<string[]> {
  const rows = await transaction.$queryRaw<{ id: string }[]>`
    SELECT id FROM club_events JOIN tournaments ON id = club_events.tournament
    WHERE club = ${club} AND season IS NULL AND stage IN ('finished', 'cancelled')
      AND EXISTS (SELECT FROM tournament_events later WHERE later.tournament = id AND later.seq > scored_seq)`;
  return rows.map(({ id }) => id);
}

async function rescore({ database, director }: ClubsContext, tournament: string): Promise<void> {
  const state = await director.records.read(tournament);
  const data = scoresOf(finishersOf(state)).map((score) => ({ ...score, tournament }));
  const { seq } = state.last;
  await transact(database.prisma, async ({ clubEvent, clubScore }) => {
    const where = { tournament, season: null, scoredSeq: { lt: seq } };
    if ((await clubEvent.updateMany({ where, data: { scoredSeq: seq } })).count === 0) return;
    await clubScore.deleteMany({ where: { tournament } });
    await clubScore.createMany({ data });
  });
}

export async function refreshScores(context: ClubsContext, club: string, asker: string): Promise<void> {
  for (const tournament of await unscoredEvents(context.database.prisma, club))
    await context.fairQueue.run(asker, () => rescore(context, tournament));
}
