// Enters every match that was played in a log that anyone can mirror, so that none is deleted or rewritten unseen.
import type { Module } from '../module.js';
import type { PlayContext } from '../play/index.js';
import { forgetIdentity, resealIdentity } from './identity.js';
import { PublicLog, sequencer } from './public-log.js';
import { logRoutes } from './routes.js';

export { PublicLog };

export function publicLogModule(context: PlayContext): Module {
  return {
    async mount(app) {
      logRoutes(app, context, await PublicLog.open(context));
      context.news.define('log');
      context.followers.add(sequencer(context));
    },
    // A leaf is a hash, and names nobody.
    exportMember: null,
    eraseMember: null,
    sweeps: null,
    reseal: resealIdentity,
    recover: () => forgetIdentity(context.database.prisma),
  };
}
