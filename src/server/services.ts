import type { Clock } from '../platform/clock.js';
import type { Config } from './config.js';
import type { Database } from './db/database.js';
import type { Sealer } from './keys/sealer.js';
import type { Signer } from './keys/signer.js';
import type { Membership } from './membership.js';
import type { Logger } from './node/log.js';
import { Metrics } from './node/metrics.js';
import { SeatsInPlay } from './node/seats-in-play.js';
import { SlowLane } from './node/slow-lane.js';
import { Uptime } from './node/uptime.js';
import { MatchClock } from './play/authority/match-clock.js';
import { History } from './play/files/history.js';
import { FileThreads } from './play/files/threads.js';
import { GroupCommit } from './play/store/group-commit.js';
import { MatchStore } from './play/store/match-store.js';

/** What a node has one of, handed to whatever needs it. */
export interface Services {
  readonly config: Config;
  /** The site's time, which jumps if the machine's clock is set. */
  readonly clock: Clock;
  /** Never jumps. It is for measuring waits within this process. */
  readonly steadyClock: Clock;
  readonly matchClock: MatchClock;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly database: Database;
  readonly store: MatchStore;
  readonly commits: GroupCommit;
  readonly uptime: Uptime;
  readonly signer: Signer;
  readonly sealer: Sealer;
  readonly slowLane: SlowLane;
  readonly seatsInPlay: SeatsInPlay;
  readonly history: History;
  readonly threads: FileThreads;
  readonly membership: Membership;
}

/** Starts nothing. */
export function createServices(
  given: Pick<Services, 'config' | 'clock' | 'steadyClock' | 'log' | 'database' | 'signer' | 'sealer'>,
): Omit<Services, 'membership'> {
  const { clock, log, database } = given;
  const uptime = new Uptime(database.prisma, log, clock);
  const store = new MatchStore(database);
  const slowLane = new SlowLane();
  return {
    ...given,
    uptime,
    matchClock: new MatchClock(clock, uptime),
    store,
    slowLane,
    threads: new FileThreads(log),
    seatsInPlay: new SeatsInPlay(database.prisma, given.steadyClock),
    history: new History(store, slowLane),
    metrics: new Metrics(),
    commits: new GroupCommit(database, uptime.node),
  };
}
