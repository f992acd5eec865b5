import type { Database } from '../store/database/database.js';
import type { GroupCommit } from '../store/matches/group-commit.js';
import type { MatchStore } from '../store/matches/match-store.js';
import type { Config } from './config.js';
import type { ArchivePool } from './files/archive-pool.js';
import type { Sealer } from './keys/sealer.js';
import type { Signer } from './keys/signer.js';
import type { Logger } from './node/log.js';
import type { Metrics } from './node/metrics.js';
import type { Uptime } from './node/uptime.js';

/** What a node has one of, handed to whatever needs it. */
export interface Services {
  readonly config: Config;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly database: Database;
  readonly store: MatchStore;
  readonly commits: GroupCommit;
  readonly uptime: Uptime;
  readonly signer: Signer;
  readonly sealer: Sealer;
  readonly archives: ArchivePool;
}
