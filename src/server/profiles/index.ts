// What a member has played and with whom, as they and others see it, and whether they are online.
import type { Played } from '../../api/accounts.js';
import { forbidCaching } from '../http/context.js';
import type { Module } from '../module.js';
import type { PlayContext } from '../play/index.js';
import { myMatchRoutes } from './my-matches.js';
import { opponentRoutes } from './opponent-routes.js';
import { recentOpponents } from './opponents.js';
import { playedBy, type Selection } from './played.js';
import { Presence } from './presence.js';
import { profileRoutes } from './routes.js';

export function profilesModule(context: PlayContext): Module {
  const { prisma } = context.database;
  const presence = new Presence(context);
  return {
    mount(app) {
      if (!context.members.isOffered) return;
      forbidCaching(app);
      myMatchRoutes(app, context);
      profileRoutes(app, context);
      opponentRoutes(app, context, presence);
    },
    sweeps: null,
    reseal: null,
    recover: null,
    // The row goes with the member's own.
    eraseMember: null,
    async announceMember(member, change) {
      if (change !== 'standing' && change !== 'blocks') return;
      // The moment of the news would show that a hidden member has just done something.
      if (!(await presence.isHidden(prisma, member))) await presence.tellOpponents(prisma, member);
    },
    async exportMember(member) {
      const matches: Played['matches'] = [];
      for (let before: number | null | undefined; before !== null; ) {
        const selection: Selection = { member, shownTo: 'themselves', before };
        const page = await context.fairQueue.run(`export ${member}`, () => playedBy(prisma, selection));
        matches.push(...page.matches);
        before = page.next;
      }
      return {
        matches,
        recentOpponents: (await recentOpponents(context, member)).map(
          ({ online: _, ...opponent }) => opponent,
        ),
        presence: await prisma.presence.findUnique({
          where: { member },
          omit: { member: true },
        }),
      };
    },
  };
}
