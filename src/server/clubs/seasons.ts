// An event belongs to the season in which it ends. Closing a season fixes its table for good.
import { stringify } from 'csv-stringify/sync';
import { Temporal } from 'temporal-polyfill';
import { ERASED_NAME } from '../../api/accounts.js';
import { clubRefusal, requireRoom } from '../../api/club-refusals.js';
import { CLUB_LIMITS, isOver, type SeasonTable, type SeasonView } from '../../api/clubs.js';
import { seasonTableOf } from '../../game/club/season.js';
import { SPREADSHEET_CSV } from '../../platform/csv.js';
import { currentNames } from '../accounts/index.js';
import type { ClubScore, ClubSeason } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import type { Audience, ClubsContext } from './access.js';
import { eventsOf, shownTo } from './events.js';
import { refreshScores, unscoredEvents } from './scores.js';

/** A season may have 200 events of 256 players, so it is read and written in steps. */
const EVENTS_AT_ONCE = 8;
const LINES_AT_ONCE = 25;

interface Season extends SeasonTable {
  readonly scores: readonly ClubScore[];
}

export function seasonView({ number, name, startedAt, closedAt }: ClubSeason): SeasonView {
  return { number, name, startedAt: startedAt.getTime(), closedAt: closedAt?.getTime() ?? null };
}

async function findSeason({ clubSeason }: Transaction, club: string, number: number): Promise<ClubSeason> {
  const season = await clubSeason.findUnique({ where: { club_number: { club, number } } });
  if (!season) throw clubRefusal('not-found', 'no-such-season');
  return season;
}

async function endedEvents(transaction: Transaction, club: string): Promise<string[]> {
  return (await eventsOf(transaction, club, null)).filter(isOver).map(({ id }) => id);
}

/** Events that have ended since the last season do not count, unless an organiser then says so. */
export async function startSeason(
  { clock }: Services,
  transaction: Transaction,
  club: string,
  name: string,
): Promise<number> {
  const last = await transaction.clubSeason.findFirst({ where: { club }, orderBy: { number: 'desc' } });
  if (last?.closedAt === null) {
    if (last.name === name) return last.number;
    throw clubRefusal('not-now', 'season-open');
  }
  const number = (last?.number ?? 0) + 1;
  requireRoom(number - 1, CLUB_LIMITS.seasons, 'too-many-seasons');
  await transaction.clubEvent.updateMany({
    where: { tournament: { in: await endedEvents(transaction, club) } },
    data: { counts: false },
  });
  await transaction.clubSeason.create({ data: { club, number, name, startedAt: new Date(clock.now()) } });
  return number;
}

/** Scores must have been refreshed just before. An event that has changed since is left for the next season. */
export async function closeSeason(
  { clock }: Services,
  transaction: Transaction,
  club: string,
  number: number,
): Promise<void> {
  if ((await findSeason(transaction, club, number)).closedAt) return;
  const [ended, unscored] = [await endedEvents(transaction, club), await unscoredEvents(transaction, club)];
  await transaction.clubEvent.updateMany({
    where: { tournament: { in: ended, notIn: unscored } },
    data: { season: number },
  });
  await transaction.clubSeason.update({
    where: { club_number: { club, number } },
    data: { closedAt: new Date(clock.now()) },
  });
}

export async function readSeason(
  context: ClubsContext,
  { id: club, season: number }: { id: string; season: number },
  audience: Audience,
  asker: string,
): Promise<Season> {
  const { database, fairQueue } = context;
  const { prisma } = database;
  const season = await findSeason(prisma, club, number);
  if (!season.closedAt) await refreshScores(context, club, asker);
  // An event of a closed season stays in it, even if its organiser has opened it again.
  const events = season.closedAt
    ? await eventsOf(prisma, club, number)
    : (await eventsOf(prisma, club, null)).filter(isOver);
  const counted = events.filter(({ counts }) => counts).map(({ id }) => id);
  const scores: ClubScore[] = [];
  for (let from = 0; from < counted.length; from += EVENTS_AT_ONCE) {
    const where = { tournament: { in: counted.slice(from, from + EVENTS_AT_ONCE) } };
    scores.push(...(await fairQueue.run(asker, () => prisma.clubScore.findMany({ where }))));
  }
  const table = await fairQueue.run(asker, () => seasonTableOf(scores));
  const names = await currentNames(
    prisma,
    table.map(({ member }) => member),
  );
  const rows = table.map((row) => ({ ...row, name: names.get(row.member) ?? ERASED_NAME }));
  return { ...seasonView(season), rows, scores, events: shownTo(audience, events) };
}

/** The table, and then each member's points in each event, oldest first. */
export async function seasonCsv(
  { fairQueue }: Services,
  { rows, events, scores }: Season,
  timeZone: string,
  asker: string,
): Promise<string> {
  const points = new Map<string, Map<number, number>>();
  for (const score of scores)
    points.set(score.tournament, (points.get(score.tournament) ?? new Map()).set(score.member, score.points));
  const columns = events.filter(({ id }) => points.has(id)).toReversed();
  const headings = columns.map(({ name, startsAt, createdAt }) => {
    const start = Temporal.Instant.fromEpochMilliseconds(startsAt ?? createdAt).toZonedDateTimeISO(timeZone);
    return `${start.toPlainDate()} ${name}`;
  });
  const header = ['place', 'name', 'member', 'points', 'won', 'events', ...headings];
  let csv = stringify([header], { ...SPREADSHEET_CSV, bom: true });
  for (let from = 0; from < rows.length; from += LINES_AT_ONCE) {
    const lines = rows
      .slice(from, from + LINES_AT_ONCE)
      .map((row) => [
        ...[row.place, row.name, row.member, row.points, row.won, row.events],
        ...columns.map(({ id }) => points.get(id)?.get(row.member)),
      ]);
    csv += await fairQueue.run(asker, () => stringify(lines, SPREADSHEET_CSV));
  }
  return csv;
}
