import { Duplex } from 'node:stream';
import type { Engine } from './engine.js';

/** pg's goodbye is never passed on: PGlite has one session, which the next connection needs. */
const TERMINATE = 'X'.charCodeAt(0);

type Done = (error?: Error | null) => void;

/**
 * pg speaks only to a socket, and PGlite has none. A real port would open the database to every user of the machine,
 * so this stands in for one. It breaks when its engine stops, and the pool then connects to the next.
 */
export class EngineSocket extends Duplex {
  readonly #findEngine: () => Promise<Engine>;
  #engine: Engine | undefined;

  constructor(findEngine: () => Promise<Engine>) {
    super();
    this.#findEngine = findEngine;
  }

  readonly #break = (reason: Error): void => {
    this.destroy(reason);
  };

  connect(): void {
    this.#findEngine().then((engine) => {
      if (this.destroyed) return;
      this.#engine = engine.once('stopped', this.#break);
      this.emit('connect');
    }, this.#break);
  }

  /** pg corks the five messages of a query, so they arrive here together and cost one round trip. */
  override _writev(writes: { chunk: Buffer }[], done: Done): void {
    const messages = writes.map(({ chunk }) => chunk).filter((message) => message[0] !== TERMINATE);
    if (!this.#engine || messages.length === 0) {
      done();
      return;
    }
    // A Buffer may be a slice of Node's shared pool, all of which would be posted.
    this.#engine.exchange(new Uint8Array(Buffer.concat(messages))).then((reply) => {
      done();
      this.push(reply);
    }, done);
  }

  override _read(): void {}

  override _final(done: Done): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.#engine?.off('stopped', this.#break);
    done(error);
  }

  // pg calls these on its socket.
  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}
}
