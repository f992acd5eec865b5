import type { Clock } from '../platform/clock.js';
import type { Config } from './config.js';
import type { Database } from './db/database.js';
import type { Sealer } from './keys/sealer.js';
import type { Signer } from './keys/signer.js';
import { Drains } from './node/drains.js';
import { FairQueue } from './node/fair-queue.js';
import { Followers } from './node/followers.js';
import { Jobs } from './node/jobs.js';
import type { Logger } from './node/log.js';
import { Metrics } from './node/metrics.js';
import { News } from './node/news.js';
import { Uptime } from './node/uptime.js';

interface Given {
  readonly config: Config;
  /** The site's time, which jumps if the machine's clock is set. */
  readonly clock: Clock;
  /** Never jumps. It is for measuring waits within this process. */
  readonly steadyClock: Clock;
  readonly log: Logger;
  readonly database: Database;
  readonly signer: Signer;
  readonly sealer: Sealer;
  /** Aborted when the node begins to shut down. Its reason is the refusal to give. */
  readonly stopping: AbortSignal;
  /** The origin that takes the place of the browsers' push services. */
  readonly pushStandIn?: string | undefined;
}

/** What a node has one of, and every module may use. */
export interface Services extends Given {
  readonly metrics: Metrics;
  readonly uptime: Uptime;
  readonly fairQueue: FairQueue;
  readonly followers: Followers;
  readonly jobs: Jobs;
  readonly news: News;
  readonly drains: Drains;
}

/** Starts nothing. */
export function createServices(given: Given): Services {
  const uptime = new Uptime(given.database.prisma, given.log, given.clock);
  const basics = {
    ...given,
    uptime,
    metrics: new Metrics(),
    fairQueue: new FairQueue(given.config.ADDRESS_SHARE),
  };
  const working = {
    ...basics,
    followers: new Followers(basics),
    jobs: new Jobs(basics),
    news: new News(basics),
  };
  return { ...working, drains: new Drains(working) };
}
