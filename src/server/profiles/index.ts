// What a member has played, as they and others see it. It has no tables of its own.
import type { Played } from '../../api/accounts.js';
import { forbidCaching } from '../http/context.js';
import { type Module, NOTHING_PRIVATE } from '../module.js';
import type { PlayContext } from '../play/index.js';
import { myMatchRoutes } from './my-matches.js';
import { playedBy } from './played.js';
import { profileRoutes } from './routes.js';

export function profilesModule(context: PlayContext): Module {
  return {
    mount(app) {
      if (!context.members.isOffered) return;
      forbidCaching(app);
      myMatchRoutes(app, context);
      profileRoutes(app, context);
    },
    ...NOTHING_PRIVATE,
    async exportMember(member) {
      const matches: Played['matches'] = [];
      for (let before: number | null | undefined; before !== null; ) {
        const page = await playedBy(context.database.prisma, { member, shownTo: 'themselves', before });
        matches.push(...page.matches);
        before = page.next;
      }
      return { matches };
    },
  };
}
