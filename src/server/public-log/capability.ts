import type { Capability } from '../capability.js';
import { loadIdentity, resealIdentity } from './identity.js';
import { PublicLog, SEQUENCER } from './public-log.js';
import { logRoutes } from './routes.js';

/** Enters every ended match in a log that anyone can mirror, so that none is deleted or rewritten unseen. */
export const publicLog: Capability = {
  async mount(app, context) {
    logRoutes(app, context, new PublicLog(context.database.prisma, await loadIdentity(context)));
    context.followers.add(SEQUENCER);
  },
  reseal: resealIdentity,
};
