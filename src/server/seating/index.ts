// Every match begins here, as a pairing: terms, two seats, a deadline, and in the end one result.
import { retentionMs } from '../../api/retention.js';
import { SEATS } from '../../game/rules/index.js';
import { type App, forbidCaching } from '../http/context.js';
import type { Module } from '../module.js';
import type { Sweep } from '../node/sweep.js';
import { CALL_JOB, callPlayers } from './calls.js';
import { matchResults } from './match-results.js';
import { INVITATION, VOLUNTARY } from './owners.js';
import { eraseNames, exportPairings, reconsider } from './personal-data.js';
import { recoverPairings } from './recovery.js';
import { challengeRoutes } from './routes/challenges.js';
import { checkInRoutes } from './routes/check-in.js';
import { invitationRoutes } from './routes/invitations.js';
import { lobbyRoute } from './routes/lobby.js';
import { queueRoutes } from './routes/queue.js';
import type { SeatingContext } from './seating.js';
import { PAIRING_JOB } from './store.js';
import { resealTokens } from './tokens.js';

export { requireDice, usualDice } from './dice.js';
export { type NewPairing, newPairing } from './order.js';
export { rematches } from './rematches.js';
export { type PlacedResult, RESULTS, resultsAfter } from './results.js';
export { Seating, type SeatingContext } from './seating.js';
export { addPairings, changePairing, conclude, withoutMatch } from './store.js';
export { seatTokenIn, tokensOf } from './tokens.js';
export { matchOf, pairingOf, type ResultRow, resultOf, WITH_RESULT } from './views.js';

/** The token hashes of the players who must check in now, or lose their match. */
async function awaitedTokens({ database, clock }: SeatingContext): Promise<string[]> {
  const rows = await database.prisma.pairing.findMany({
    where: {
      state: { in: ['waiting', 'starting'] },
      owner: { not: INVITATION },
      opensAt: { lte: new Date(clock.now()) },
    },
    select: { whiteTokenHash: true, blackTokenHash: true },
  });
  return rows.flatMap((row) => SEATS.flatMap((seat) => row[`${seat}TokenHash`] ?? []));
}

/** Nobody asks again for a pairing that players made themselves. What was played stays in its match. */
function endedPairings({ database }: SeatingContext): Sweep {
  return async (now, limit) => {
    const before = new Date(now - retentionMs('pairing'));
    const count = await database.prisma.$executeRaw`DELETE FROM pairings WHERE id = ANY(ARRAY(
      SELECT id FROM pairings WHERE owner = ANY(${VOLUNTARY}::text[]) AND created_at < ${before}
      AND (EXISTS (SELECT FROM pairing_results WHERE pairing = pairings.id AND place IS NULL AND ended_at < ${before})
        OR owner = ${INVITATION} AND NOT EXISTS (SELECT FROM matches WHERE matches.id = pairings.match))
      LIMIT ${limit}))`;
    return { count };
  };
}

export function seatingModule(context: SeatingContext): Module {
  const { followers, jobs, members, seating, seatsInPlay } = context;
  return {
    mount(app: App) {
      forbidCaching(app);
      for (const routes of [invitationRoutes, queueRoutes, checkInRoutes, lobbyRoute]) routes(app, context);
      if (members.isOffered) challengeRoutes(app, context);
      seatsInPlay.add(() => awaitedTokens(context));
      followers.add(matchResults(context));
      jobs.define(PAIRING_JOB, { run: (id) => seating.advanceById(id) });
      jobs.define(CALL_JOB, { run: (id) => callPlayers(context, id) });
    },
    exportMember: (member) => exportPairings(context, member),
    // The pairings that have yet to begin lose the name at once, by `memberChanged`.
    eraseMember: null,
    withdrawMember: (member) => eraseNames(context, member),
    async memberChanged(transaction, member, change) {
      if (change !== 'devices') await reconsider(context, transaction, member);
    },
    sweeps: [endedPairings(context)],
    reseal: resealTokens,
    recover: (loss) => recoverPairings(context, loss),
  };
}
