import { OperatorError, toError } from '../../../platform/operator-error.js';
import type { Listeners } from '../backend.js';
import { refuseOtherVersion } from './cluster-version.js';
import { Engine } from './engine.js';
import { lockDirectory, type Unlock } from './lock.js';
import type { Cluster } from './messages.js';
import { refuseMoved } from './moved-mark.js';

/** For this long after a failed start, queries get its error rather than each waiting for a new one. */
const RETRY_AFTER_MS = 1000;

/** Holds the directory's lock, and starts a new engine after one has died, so that a full disk does not end the server. */
export class Supervisor {
  readonly #cluster: Cluster;
  readonly #listeners: Listeners;
  #running: Promise<Engine> | undefined;
  #latest: Engine | undefined;
  #unlock: Unlock | undefined;
  #closed = false;

  constructor(cluster: Cluster, listeners: Listeners) {
    this.#cluster = cluster;
    this.#listeners = listeners;
  }

  engine(): Promise<Engine> {
    this.#running ??= this.#start().catch((error: unknown) => {
      setTimeout(() => {
        this.#running = undefined;
      }, RETRY_AFTER_MS).unref();
      throw error;
    });
    return this.#running;
  }

  async close(): Promise<void> {
    this.#closed = true;
    const engine = await this.#running?.catch(() => undefined);
    await engine?.close();
    await this.#unlock?.();
  }

  async #start(): Promise<Engine> {
    const { directory } = this.#cluster;
    if (directory !== undefined) {
      this.#unlock ??= await lockDirectory(directory, this.#listeners.onWait, (error) => {
        this.#unlock = undefined;
        this.#latest?.kill(error);
      });
      refuseMoved(directory);
      await refuseOtherVersion(directory);
    } else if (this.#latest) {
      throw new Error('The in-memory database has stopped, and its data is gone');
    }

    const engine = new Engine(this.#cluster);
    this.#latest = engine;
    await engine.ready.catch((cause: unknown) => {
      const place = directory ?? 'memory';
      throw new OperatorError(
        `The embedded database in ${place} cannot start: ${toError(cause).message}. ` +
          'Check free space and permissions; if its files are damaged, restore a backup.',
        { cause },
      );
    });
    engine.once('stopped', (cause) => {
      if (this.#closed) return;
      this.#running = undefined;
      this.#listeners.onError(new Error(`The embedded database stopped: ${cause.message}`, { cause }));
    });
    return engine;
  }
}
