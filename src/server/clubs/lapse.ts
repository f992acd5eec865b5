// Ends the events that nobody will hold: those of a club that is gone, and weekly ones to which too few came.

import { CLUB_LIMITS, isOver } from '../../api/clubs.js';
import { isBeforeDraw } from '../../game/tournament/state.js';
import { DAY_MS } from '../../platform/time-units.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import { abandon } from '../tournaments/index.js';
import { type ClubsContext, reviseClub } from './access.js';
import { eventsOf } from './events.js';

export const LAPSE_JOB = 'club event';
/** As long as a set start waits for its players. */
export const LAPSE_MS = DAY_MS;

/** For the transaction that deletes or suspends a club, or takes its last organiser. */
export async function windUpEvents(
  { clock, jobs }: Services,
  transaction: Transaction,
  club: string,
): Promise<void> {
  const unfinished = (await eventsOf(transaction, club, null)).filter((event) => !isOver(event));
  await jobs.schedule(
    transaction,
    LAPSE_JOB,
    unfinished.map(({ id }) => id),
    clock.now(),
  );
}

async function stopIfDeserted(context: ClubsContext, club: string, weekly: string): Promise<void> {
  const { clock, database, director } = context;
  const latest = await database.prisma.clubEvent.findMany({
    where: { club, weekly, startsAt: { lte: clock.now() - LAPSE_MS } },
    orderBy: { startsAt: 'desc' },
    take: CLUB_LIMITS.emptyWeeks,
  });
  if (latest.length < CLUB_LIMITS.emptyWeeks) return;
  for (const { tournament } of latest) if ((await director.records.read(tournament)).drawn) return;
  await reviseClub(context, club, ({ clubWeekly }) =>
    clubWeekly.updateMany({ where: { id: weekly }, data: { stoppedFor: 'nobody-came' } }),
  );
}

/** Says when to come again. */
export async function lapse(context: ClubsContext, tournament: string): Promise<number | undefined> {
  const { clock, database, director } = context;
  const event = await database.prisma.clubEvent.findUnique({
    where: { tournament },
    include: { parent: true },
  });
  const hasOrganiser = (await director.organisersOf(tournament)).length > 0;
  if (!event || event.parent.suspendedFor !== null || !hasOrganiser) {
    await director.change(tournament, (draft) => {
      // A pause stays for as long as somebody can end it.
      if (!hasOrganiser || isBeforeDraw(draft.state)) abandon(draft, 'The club no longer holds events.');
    });
    return undefined;
  }
  const { club, weekly, startsAt } = event;
  if (weekly === null || startsAt === null) return undefined;
  if (clock.now() < startsAt + LAPSE_MS) return startsAt + LAPSE_MS;
  await director.change(tournament, (draft) => {
    if (isBeforeDraw(draft.state)) draft.add({ type: 'cancelled', reason: 'Too few players came.' });
  });
  await stopIfDeserted(context, club, weekly);
  return undefined;
}
