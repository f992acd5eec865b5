import type { Database } from '../store/database.js';
import type { GroupCommit } from '../store/group-commit.js';
import type { MatchStore } from '../store/match-store.js';
import type { ArchivePool } from './archive-pool.js';
import type { Config } from './config.js';
import type { Sealer } from './keys/sealer.js';
import type { Signer } from './keys/signer.js';
import type { Logger } from './log.js';
import type { Metrics } from './metrics.js';
import type { Uptime } from './uptime.js';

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
