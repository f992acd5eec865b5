// An event that repeats. Each week's is made as the one before it starts, so that one is always open for entries.

import { Temporal } from 'temporal-polyfill';
import { clubRefusal, requireRoom } from '../../api/club-refusals.js';
import { CLUB_LIMITS } from '../../api/clubs.js';
import { newTournamentSchema } from '../../api/tournaments.js';
import { RefusedError } from '../../game/protocol/index.js';
import { isBeforeDraw } from '../../game/tournament/state.js';
import { HOUR_MS } from '../../platform/time-units.js';
import type { Club } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import { createTournament } from '../tournaments/index.js';
import { activeOwner, type ClubsContext, findClub, lockClub, reviseClub } from './access.js';
import { addEvent, eventsOf } from './events.js';
import { LAPSE_JOB, LAPSE_MS } from './lapse.js';

export const WEEKLY_JOB = 'weekly event';
/** How often a club that may hold no event just now is tried again. */
const RETRY_MS = HOUR_MS;

class Overtaken extends Error {}

/** A time that the clocks skip is taken an hour later, and one that they repeat is taken the first time. */
function instantOf(localStart: string, timeZone: string): number {
  return Temporal.PlainDateTime.from(localStart).toZonedDateTime(timeZone).epochMilliseconds;
}

/** The first that is still to come, of the same weekday and time in the weeks after `localStart`. */
export function nextLocalStart(localStart: string, timeZone: string, now: number): string {
  let next = localStart;
  do next = Temporal.PlainDateTime.from(next).add({ weeks: 1 }).toString();
  while (instantOf(next, timeZone) <= now);
  return next;
}

/** For an event that repeats already, it does nothing. */
export async function startWeekly(
  { clock, jobs }: Services,
  transaction: Transaction,
  { id: club, timeZone }: Club,
  id: string,
): Promise<void> {
  const { clubEvent, clubWeekly } = transaction;
  const event = await clubEvent.findUnique({ where: { tournament: id, club } });
  if (!event) throw clubRefusal('not-found', 'no-such-event');
  const { weekly, startsAt, format } = event;
  if (startsAt === null || format === 'league') throw clubRefusal('not-now', 'cannot-repeat');
  const earlier = { id: { in: [id, weekly ?? id] } };
  if (await clubWeekly.count({ where: { ...earlier, stoppedFor: null } })) return;
  await clubWeekly.deleteMany({ where: earlier });
  // The empty weeks of an earlier run are not held against this one.
  await clubEvent.updateMany({
    where: { club, weekly: id, startsAt: { lte: clock.now() } },
    data: { weekly: null },
  });
  requireRoom(await clubWeekly.count({ where: { club } }), CLUB_LIMITS.weeklies, 'too-many-weeklies');
  const start = Temporal.Instant.fromEpochMilliseconds(startsAt).toZonedDateTimeISO(timeZone);
  await clubWeekly.create({ data: { id, club, localStart: start.toPlainDateTime().toString() } });
  await clubEvent.update({ where: { tournament: id }, data: { weekly: id } });
  await jobs.schedule(transaction, WEEKLY_JOB, [id], clock.now());
  await jobs.schedule(transaction, LAPSE_JOB, [id], startsAt + LAPSE_MS);
}

/** Makes the next event if it is due, and says when to come again. Weeks that have passed meanwhile are skipped. */
export async function continueWeekly(context: ClubsContext, id: string): Promise<number | undefined> {
  const { clock, database, director, jobs } = context;
  const { prisma } = database;
  const weekly = await prisma.clubWeekly.findUnique({
    where: { id, stoppedFor: null },
    include: { parent: true },
  });
  if (!weekly) return undefined;
  const [{ parent: club, localStart }, now] = [weekly, clock.now()];
  const dueAt = instantOf(localStart, club.timeZone);
  if (now < dueAt) return dueAt;
  const organiser = context.members.isOffered && (await activeOwner(context, prisma, club));
  if (!organiser) return now + RETRY_MS;

  const next = nextLocalStart(localStart, club.timeZone, now);
  const startsAt = instantOf(next, club.timeZone);
  /** Of all who have read this row, one changes it. */
  const change = ({ clubWeekly }: Transaction, data: object): Promise<{ count: number }> =>
    clubWeekly.updateMany({ where: { id, localStart, stoppedFor: null }, data });
  try {
    const model = await director.records.read(id);
    const asked = newTournamentSchema.parse({ ...model.terms, startsAt });
    await createTournament(context, director, organiser, asked, async (transaction, made, terms) => {
      await lockClub(context, transaction, club.id);
      if ((await change(transaction, { localStart: next })).count === 0) throw new Overtaken();
      await addEvent(context, transaction, await findClub(transaction, club.id), {
        id: made,
        terms,
        weekly: id,
      });
      await jobs.schedule(transaction, LAPSE_JOB, [made], startsAt + LAPSE_MS);
    });
  } catch (error) {
    if (error instanceof Overtaken) return now;
    if (!(error instanceof RefusedError)) throw error;
    if (error.reason?.code === 'event-exists')
      await reviseClub(context, club.id, (transaction) => change(transaction, { localStart: next }));
    else if (error.code === 'scheme-not-offered')
      await reviseClub(context, club.id, (transaction) => change(transaction, { stoppedFor: 'not-offered' }));
    else return now + RETRY_MS;
  }
  return startsAt;
}

/** A recovery goes on to cancel every event with no draw. A series then makes its coming one again. */
export async function rewindWeeklies({ clock, database: { prisma }, jobs }: Services): Promise<void> {
  const weeklies = await prisma.clubWeekly.findMany({
    where: { stoppedFor: null },
    include: { parent: true },
  });
  for (const { id, localStart, parent: club } of weeklies) {
    const startsAt = instantOf(localStart, club.timeZone);
    const events = await eventsOf(prisma, club.id, null);
    const isOpen = events.some((one) => one.weekly === id && one.startsAt === startsAt && isBeforeDraw(one));
    if (!isOpen) continue;
    const weekBefore = Temporal.PlainDateTime.from(localStart).subtract({ weeks: 1 }).toString();
    await prisma.clubWeekly.update({ where: { id }, data: { localStart: weekBefore } });
    await jobs.schedule(prisma, WEEKLY_JOB, [id], clock.now());
  }
}
