// Clubs: their members, the tournaments that they hold, and their seasons' tables.
import { forbidCaching } from '../http/context.js';
import { randomToken } from '../keys/secrets.js';
import type { Module } from '../module.js';
import { tally } from '../node/recovery.js';
import type { ClubsContext } from './access.js';
import { LAPSE_JOB, lapse } from './lapse.js';
import { clubsOf, eraseFromClubs, exportClubs } from './personal-data.js';
import { clubRoutes } from './routes/clubs.js';
import { eventRoutes } from './routes/events.js';
import { memberRoutes } from './routes/members.js';
import { seasonRoutes } from './routes/seasons.js';
import { continueWeekly, rewindWeeklies, WEEKLY_JOB } from './weekly.js';

export { teamOf } from './access.js';
export { moderateClub, removeClub, searchClubs } from './moderation.js';

export function clubsModule(context: ClubsContext): Module {
  const { database, jobs, members, news } = context;
  const { prisma } = database;
  return {
    mount(app) {
      jobs.define(LAPSE_JOB, { run: (tournament) => lapse(context, tournament) });
      jobs.define(WEEKLY_JOB, { run: (id) => continueWeekly(context, id) });
      if (!members.isOffered) return;
      for (const kind of ['club', 'clubs']) news.define(kind);
      // A club's page follows its tournaments without being present at them.
      news.define('event', { subjectOf: async ({ id }) => `tournament:${id}` });
      forbidCaching(app);
      for (const routes of [clubRoutes, memberRoutes, eventRoutes, seasonRoutes]) routes(app, context);
    },
    exportMember: (member) => exportClubs(prisma, member),
    eraseMember: (transaction, member) => eraseFromClubs(context, transaction, member),
    async announceMember(member, change) {
      if (change === 'standing') news.publish((await clubsOf(prisma, member)).map((id) => `club:${id}`));
    },
    sweeps: null,
    // An invitation is derived from the site's secret, which the accounts keep.
    reseal: null,
    async recover() {
      await rewindWeeklies(context);
      // Any link in a backup may have been replaced since.
      const { count } = await prisma.club.updateMany({ data: { inviteSalt: randomToken() } });
      return tally(count, 'club(s) have a new invitation link. The old links no longer work.');
    },
  };
}
