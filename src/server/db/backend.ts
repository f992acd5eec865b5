import type { ClientBase, Pool } from 'pg';

/** A pool, or one connection. */
export type Queryable = Pick<ClientBase | Pool, 'query'>;

/** What PostgreSQL and the embedded database each provide. */
export interface Backend {
  readonly pool: Pool;
  /** Whether other nodes may be writing too (PostgreSQL). */
  readonly shared: boolean;
  /**
   * Resolves once notifications on `channel` are being heard. A lost connection comes back by itself
   * and then calls `onReconnect`, since whatever was sent meanwhile is gone. Embedded, it does nothing.
   */
  listen(channel: string, onMessage: (payload: string) => void, onReconnect: () => void): Promise<void>;
  /**
   * Lends a connection with no time limit, for migrations and backups, and ends it afterwards, which
   * rolls back whatever `work` did not commit. Embedded, every other query waits meanwhile.
   */
  withSession<T>(work: (session: ClientBase) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export type ErrorListener = (error: Error) => void;

export interface Listeners {
  /** Hears of failures that belong to no query, such as a lost connection. They mend themselves. */
  readonly onError: ErrorListener;
  /** Hears, in a sentence for the operator, why opening takes longer than usual. */
  readonly onWait: (reason: string) => void;
}
