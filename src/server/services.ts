import type { Clock } from '../platform/clock.js';
import type { Database } from '../store/database/database.js';
import type { GroupCommit } from '../store/matches/group-commit.js';
import type { MatchStore } from '../store/matches/match-store.js';
import type { Config } from './config.js';
import type { History } from './files/history.js';
import type { FileThreads } from './files/threads.js';
import type { Sealer } from './keys/sealer.js';
import type { Signer } from './keys/signer.js';
import type { Membership } from './membership.js';
import type { Logger } from './node/log.js';
import type { Metrics } from './node/metrics.js';
import type { SlowLane } from './node/slow-lane.js';
import type { Uptime } from './node/uptime.js';

/** What a node has one of, handed to whatever needs it. */
export interface Services {
  readonly config: Config;
  readonly clock: Clock;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly database: Database;
  readonly store: MatchStore;
  readonly commits: GroupCommit;
  readonly uptime: Uptime;
  readonly signer: Signer;
  readonly sealer: Sealer;
  readonly slowLane: SlowLane;
  readonly history: History;
  readonly threads: FileThreads;
  readonly membership: Membership;
}
