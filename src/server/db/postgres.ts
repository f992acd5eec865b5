import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg, { type ClientBase, type ClientConfig, type Pool } from 'pg';
import { toError } from '../../platform/operator-error.js';
import type { Backend, ErrorListener } from './backend.js';
import { checkUrl, connect } from './connect.js';
import { prepareSession } from './session-settings.js';

const POOL_SIZE = 8;
const CONNECT_TIMEOUT_MS = 4000;
const STATEMENT_TIMEOUT_MS = 5000;
/** Longer than a statement may run, so that a living server answers first and the outcome is known. */
const SILENCE_TIMEOUT_MS = 6000;
/** The server frees the locks of a node that froze or vanished inside a transaction. */
const IDLE_TRANSACTION_TIMEOUT_MS = 10_000;
const LISTENER_PING_MS = 2000;
const LISTENER_RETRY_MS = 500;

export function openPostgres(url: string, onError: ErrorListener): Backend {
  const config: ClientConfig = {
    connectionString: url,
    fallback_application_name: 'fairgammon',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  checkUrl(url);
  const pool = createPool(config, onError);
  const closing = new AbortController();
  const listeners: Promise<void>[] = [];

  return {
    pool,
    shared: true,
    async listen(channel, onMessage, onReconnect) {
      const subscribe = (): Promise<Subscription> => subscribeTo(config, channel, onMessage, closing.signal);
      listeners.push(stayConnected(await subscribe(), subscribe, onReconnect, onError, closing.signal));
    },
    async withSession(work) {
      const session = await connect(config);
      try {
        await prepareSession(session);
        return await work(session);
      } finally {
        await session.end();
      }
    },
    async close() {
      closing.abort();
      await Promise.all([pool.end(), ...listeners]);
    },
  };
}

function createPool(config: ClientConfig, onError: ErrorListener): Pool {
  const pool = new pg.Pool({
    ...config,
    max: POOL_SIZE,
    onConnect: (client) => {
      client.on('error', onError);
      limitSilence(client, SILENCE_TIMEOUT_MS);
      return prepareSession(client, {
        statement_timeout: STATEMENT_TIMEOUT_MS,
        idle_in_transaction_session_timeout: IDLE_TRANSACTION_TIMEOUT_MS,
      });
    },
  });
  // The pool only repeats what an idle client has reported already.
  pool.on('error', () => {});
  pool.on('acquire', (client) => limitSilence(client, SILENCE_TIMEOUT_MS));
  pool.on('release', (_error, client) => limitSilence(client, 0));
  return pool;
}

/**
 * Cuts the connection when nothing passes for `ms` (0: no limit). pg's `query_timeout` would leave it
 * open, and Prisma would hand it back to the pool in the middle of a transaction.
 */
function limitSilence(client: ClientBase, ms: number): void {
  const socket = client instanceof pg.Client ? client.connection.stream : undefined;
  if (!(socket instanceof Socket)) return;
  socket.removeAllListeners('timeout').setTimeout(ms);
  socket.once('timeout', () => socket.destroy(new Error(`PostgreSQL did not answer for ${ms / 1000} s`)));
}

interface Subscription {
  /** Resolves, with the reason, when the connection has gone. */
  readonly lost: Promise<Error>;
}

async function subscribeTo(
  config: ClientConfig,
  channel: string,
  onMessage: (payload: string) => void,
  signal: AbortSignal,
): Promise<Subscription> {
  const client = await connect(config);
  limitSilence(client, SILENCE_TIMEOUT_MS);
  client.on('notification', ({ payload }) => onMessage(payload ?? ''));
  const broken = new Promise<Error>((resolve) => client.once('error', resolve));
  try {
    await client.query(`LISTEN ${pg.escapeIdentifier(channel)}`);
  } catch (error) {
    await client.end();
    throw error;
  }

  // A connection that only listens would never notice that the server's machine has vanished.
  const ping = async (): Promise<never> => {
    for (;;) {
      await sleep(LISTENER_PING_MS, undefined, { signal });
      await client.query('SELECT 1');
    }
  };
  return { lost: Promise.race([broken, ping().catch(toError)]).finally(() => client.end()) };
}

async function stayConnected(
  first: Subscription,
  subscribe: () => Promise<Subscription>,
  onReconnect: () => void,
  onError: ErrorListener,
  signal: AbortSignal,
): Promise<void> {
  let subscription: Subscription | undefined = first;
  for (;;) {
    const reason = await subscription?.lost;
    if (signal.aborted) return;
    // Once for each outage, not for each attempt.
    if (reason) onError(reason);
    await sleep(LISTENER_RETRY_MS);
    subscription = signal.aborted ? undefined : await subscribe().catch(() => undefined);
    if (subscription && !signal.aborted) onReconnect();
  }
}
