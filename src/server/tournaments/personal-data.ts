import { isInPlay } from '../../game/tournament/fault.js';
import type { PendingEvents } from '../../game/tournament/pending-events.js';
import { isBeforeDraw } from '../../game/tournament/state.js';
import type { PrismaClient } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { Director } from './director.js';
import { exportArrangements } from './league/diary.js';

/** Before the draw a tournament needs an organiser. After it, one that is not paused plays on to its end by itself. */
export function abandon(draft: PendingEvents, reason: string): undefined {
  const { state } = draft;
  if (isBeforeDraw(state)) draft.add({ type: 'cancelled', reason });
  else if (state.stage === 'running' && state.isPaused) draft.add({ type: 'resumed', reason });
}

function leave(draft: PendingEvents, member: number): void {
  const { state } = draft;
  for (const entrant of state.entrants.filter((one) => one.member === member))
    if (isInPlay(state, entrant.number)) draft.add({ type: 'left', entrant: entrant.number });
}

/** The ids of those that the member has entered or organises. */
export async function unfinishedOf(transaction: Transaction, member: number): Promise<string[]> {
  const rows = await transaction.$queryRaw<{ id: string }[]>`
    SELECT id FROM tournaments WHERE stage NOT IN ('finished', 'cancelled') AND (organiser = ${member}
      OR EXISTS (SELECT FROM tournament_events WHERE tournament = id
        AND body LIKE ${`%"member":${member}%`} AND body ~ ${`"member":${member}\\D`}))`;
  return rows.map(({ id }) => id);
}

/** Takes a deleted member out of their tournaments. The records keep the name. */
export async function withdrawMember(
  prisma: PrismaClient,
  director: Director,
  member: number,
): Promise<void> {
  for (const id of await unfinishedOf(prisma, member)) {
    const hasOrganiser = (await director.organisersOf(id)).length > 0;
    await director.change(id, (draft) => {
      leave(draft, member);
      if (!hasOrganiser) abandon(draft, 'The organiser has deleted their account.');
    });
  }
}

export async function exportTournaments(prisma: PrismaClient, member: number): Promise<object> {
  return {
    tournamentsEntered: await prisma.$queryRaw`SELECT id, name FROM tournaments WHERE id IN (
      SELECT tournament FROM tournament_events WHERE body LIKE '%"type":"entered"%' AND body ~ ${`"member":${member}\\D`}
    ) ORDER BY number`,
    leagueArrangements: await exportArrangements(prisma, member),
    tournamentsOrganised: await prisma.tournament.findMany({
      where: { organiser: member },
      select: { id: true, name: true, createdAt: true },
    }),
  };
}
