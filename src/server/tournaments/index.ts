// Runs knockouts, round robins, Swiss tournaments and leagues on pairings, with a record that anyone can check.
import { forbidCaching } from '../http/context.js';
import type { Module } from '../module.js';
import { DRAIN_ENDED_JOB } from '../node/drains.js';
import type { Follower } from '../node/followers.js';
import { type PlacedResult, RESULTS, type SeatingContext } from '../seating/index.js';
import type { Services } from '../services.js';
import { tournamentOf } from './calls.js';
import { type Director, secretLabel, TOURNAMENT_JOB } from './director.js';
import { eraseArrangements } from './league/diary.js';
import { MATCH_REMINDERS, remindOfMatch, remindOfSeason, SEASON_REMINDERS } from './league/reminders.js';
import { NOTIFY_JOB, notifyEntrants } from './notifications.js';
import { exportTournaments, unfinishedOf, withdrawMember } from './personal-data.js';
import { recoverTournaments } from './recovery.js';
import { entrantRoutes } from './routes/entrants.js';
import { leagueRoutes } from './routes/league.js';
import { nameRoutes } from './routes/names.js';
import { organiserRoutes } from './routes/organiser.js';
import { publicRoutes } from './routes/public.js';

export { Director } from './director.js';
export { createTournament, mayOrganise } from './organising.js';
export { abandon } from './personal-data.js';

/** A result gives its tournament something to do. */
function results({ clock, jobs }: Services): Follower<PlacedResult> {
  return {
    feed: RESULTS,
    name: 'tournaments',
    batchSize: 200,
    prepare: async (rows) => (transaction) =>
      jobs.schedule(
        transaction,
        TOURNAMENT_JOB,
        rows.flatMap(({ owner }) => tournamentOf(owner) ?? []),
        clock.now(),
      ),
  };
}

/** Leagues get their time back, and the players of matches that were held up are called. */
async function afterDrain({ clock, database: { prisma }, jobs }: Services): Promise<undefined> {
  const running = await prisma.tournament.findMany({ where: { stage: 'running' }, select: { id: true } });
  const ids = running.map(({ id }) => id);
  for (const kind of [TOURNAMENT_JOB, NOTIFY_JOB]) await jobs.schedule(prisma, kind, ids, clock.now());
}

export function tournamentsModule(context: SeatingContext, director: Director): Module {
  const { database, followers, jobs, news } = context;
  return {
    async mount(app) {
      forbidCaching(app);
      organiserRoutes(app, context, director);
      nameRoutes(app, context, director);
      entrantRoutes(app, context, director);
      leagueRoutes(app, context, director);
      await publicRoutes(app, context, director);
      followers.add(results(context));
      jobs.define(TOURNAMENT_JOB, { run: (id) => director.doWhatIsDue(id) });
      jobs.define(DRAIN_ENDED_JOB, { run: () => afterDrain(context) });
      jobs.define(MATCH_REMINDERS, { run: (subject) => remindOfMatch(context, director.records, subject) });
      jobs.define(SEASON_REMINDERS, { run: (id) => remindOfSeason(context, director.records, id) });
      jobs.define(NOTIFY_JOB, {
        run: async (id) => notifyEntrants(context, await director.records.read(id)),
      });
    },
    exportMember: (member) => exportTournaments(database.prisma, member),
    // A record is signed, and keeps its entrants' names.
    eraseMember: eraseArrangements,
    withdrawMember: (member) => withdrawMember(database.prisma, director, member),
    async announceMember(member, change) {
      if (change === 'standing')
        news.publish((await unfinishedOf(database.prisma, member)).map((id) => `tournament:${id}`));
    },
    // Even the record of one that was cancelled is evidence.
    sweeps: null,
    async reseal({ tournament }, reseal) {
      for (const { id, sealedSecret } of await tournament.findMany({
        where: { stage: { in: ['entries', 'check-in'] } },
      }))
        await tournament.update({
          where: { id },
          data: { sealedSecret: reseal(secretLabel(id), sealedSecret) },
        });
    },
    recover: (loss) => recoverTournaments(context, director, loss),
  };
}
