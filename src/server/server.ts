import { setMaxListeners } from 'node:events';
import { isLoopback, refused } from '../game/protocol/index.js';
import { type Clock, systemClock } from '../platform/clock.js';
import { OperatorError } from '../platform/operator-error.js';
import { buildApp } from './app.js';
import { type Environment, readConfig } from './config.js';
import { type Database, openDatabase } from './db/database.js';
import type { App } from './http/context.js';
import { loadKeys, refuseWrongKeys } from './keys/load-keys.js';
import { assemble, type Site } from './modules.js';
import { limitHeapGrowth } from './node/heap.js';
import { createLog, type Logger } from './node/log.js';
import { refuseUnfinishedRestore } from './node/recovery.js';
import { SiteClock } from './node/site-clock.js';
import { sweepRegularly } from './node/sweep.js';
import { createServices, type Services } from './services.js';

export interface RunningServer {
  readonly url: string;
  readonly app: App;
  readonly context: Site;
  /** Tells clients to reconnect, commits what they had sent, and closes the database. */
  close(): Promise<void>;
}

export interface ServerOptions {
  /** Instead of the machine's. Without `wallTime` it gives the date too. */
  readonly clock?: Clock | undefined;
  /** Instead of the database's clock. */
  readonly wallTime?: (() => number) | undefined;
  readonly log?: Logger | undefined;
  /** Instead of the one that the configuration names. The server closes it. */
  readonly database?: Database | undefined;
  /** The origin of a push service, instead of all those of the browsers. */
  readonly pushStandIn?: string | undefined;
}

/** How long requests in hand may take to finish, once the node has been told to stop. */
const DRAIN_MS = 3000;

async function listen(app: App, { config, log, uptime }: Services): Promise<string> {
  const { HOST: host, PORT: port } = config;
  await app.ready();
  const url = await app.listen({ host, port }).catch((error: Error) => {
    throw new OperatorError(
      `Cannot listen on ${host}, port ${port}: ${error.message}. Set another HOST or PORT.`,
    );
  });
  uptime.listening();
  await uptime.settle();
  const isExposed = app.addresses().some((bound) => typeof bound !== 'string' && !isLoopback(bound.address));
  if (isExposed && !config.TLS_CERT && config.TRUST_PROXY.length === 0) {
    log.warn(
      'Serving plain HTTP beyond loopback: anyone on the path can read tokens and sequences. Set TLS_CERT and TLS_KEY, or use an HTTPS proxy.',
    );
  }
  return url;
}

/** A connection that never sends its request, such as a browser's spare one, would hold the server open for ever. */
async function drain(app: App): Promise<void> {
  const timer = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  await app.close().finally(() => clearTimeout(timer));
}

export async function startServer(env: Environment, options: ServerOptions = {}): Promise<RunningServer> {
  const config = readConfig(env);
  limitHeapGrowth();
  const { clock: steadyClock = systemClock, wallTime, pushStandIn, log = createLog(config) } = options;
  const stopping = new AbortController();
  // Any number of tasks may be waiting for it, which Node would report as a leak.
  setMaxListeners(0, stopping.signal);
  // Whatever has been started is stopped in reverse, also when a later step fails.
  const stops: (() => Promise<unknown>)[] = [];
  const close = async (): Promise<void> => {
    stopping.abort(refused('unavailable', 'The server is shutting down.'));
    for (let stop = stops.pop(); stop; stop = stops.pop()) await stop();
  };

  try {
    const onError = (err: Error): void => log.error({ err }, 'the database connection failed');
    const onWait = (reason: string): void => log.warn(reason);
    const database =
      options.database ??
      (await openDatabase({
        url: config.DATABASE_URL,
        dataDir: config.DATA_DIR,
        onError,
        onWait,
        beforeUpgrade: (session) => refuseWrongKeys(config, session),
      }));
    stops.push(() => database.close());
    await refuseUnfinishedRestore(database.prisma);
    const keys = await loadKeys(config, database);
    const clock = new SiteClock({ steadyClock, pool: database.pool, log, wallTime });
    const context = assemble(
      createServices({
        config,
        clock,
        steadyClock,
        log,
        database,
        pushStandIn,
        stopping: stopping.signal,
        ...keys,
      }),
    );
    const { uptime, threads, news, rooms, followers, jobs } = context;
    stops.push(() => Promise.all([uptime.stop(), threads.close()]));
    stops.push(() => clock.stop());
    if (wallTime || !options.clock) await clock.on('jump', (from) => uptime.clockJumped(from)).start();
    await uptime.start();
    stops.push(
      () => news.close(),
      () => rooms.close(),
    );
    await news.start();

    const app = await buildApp(context);
    stops.push(
      () => drain(app),
      () => Promise.all([followers.close(), jobs.close()]),
    );
    await sweepRegularly(
      context,
      context.modules.flatMap(({ sweeps }) => sweeps ?? []),
    );
    followers.start();
    jobs.start();
    return { url: await listen(app, context), app, context, close };
  } catch (error) {
    await close();
    throw error;
  }
}
