// Runs matches: decides, commits, and only then tells.

import type { Module } from '../module.js';
import type { PushContext } from '../push/index.js';
import { abortMatches } from './authority/abandon.js';
import { MatchClock } from './authority/match-clock.js';
import { resealMatches } from './authority/reseal.js';
import type { PlayContext, Rematches } from './context.js';
import { History } from './files/history.js';
import { FileThreads } from './files/threads.js';
import { announceMatches, eraseAdoptedChat, eraseChat, exportChat, recheckSeats } from './personal-data.js';
import { Rooms } from './rooms/rooms.js';
import { fileRoutes } from './routes/files.js';
import { matchRoutes } from './routes/matches.js';
import { socketRoute } from './routes/socket.js';
import { SeatsInPlay } from './seats-in-play.js';
import { GroupCommit } from './store/group-commit.js';
import { lapsedInvitations } from './store/lapsed-invitations.js';
import { MatchStore } from './store/match-store.js';

export { openMatch } from './authority/open-match.js';
export { waitForOpponentMs } from './authority/timing.js';
export type { PlayContext, Rematches } from './context.js';
export { releaseFile } from './files/match-files.js';
export { seatsOf } from './own-seats.js';
export type { MatchRow } from './store/change.js';
export { ENDINGS, type Ending } from './store/endings.js';
export { summariesOf, summaryOf } from './store/match-store.js';

export function createPlay(given: PushContext, rematches: () => Rematches): PlayContext {
  const { clock, database, log, fairQueue, uptime } = given;
  const store = new MatchStore(database);
  const services = {
    ...given,
    store,
    commits: new GroupCommit(database, uptime.node),
    matchClock: new MatchClock(clock, uptime),
    history: new History(store, fairQueue),
    threads: new FileThreads(log),
    seatsInPlay: new SeatsInPlay(given),
    rematches,
  };
  return { ...services, rooms: new Rooms(services) };
}

export function playModule(context: PlayContext): Module {
  const { news, rooms } = context;
  return {
    async mount(app) {
      for (const routes of [matchRoutes, fileRoutes, socketRoute]) routes(app, context);
      for (const kind of ['match', 'lobby']) news.define(kind);
      await rooms.start();
    },
    exportMember: (member) => exportChat(context, member),
    eraseMember: (transaction, member) => eraseAdoptedChat(context, transaction, member),
    withdrawMember: (member) => eraseChat(context, member),
    async memberChanged(transaction, member, change) {
      if (change !== 'blocks') await recheckSeats(context, transaction, member);
    },
    async announceMember(member, change) {
      if (change === 'standing' || change === 'seats') await announceMatches(context, member);
    },
    sweeps: [lapsedInvitations(context)],
    reseal: resealMatches,
    recover: (loss) => abortMatches(context, loss),
  };
}
