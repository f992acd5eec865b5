import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../../platform/package-file.js';
import { THREAD_LIMITS } from '../../node/heap.js';
import type { Cluster, Reply, Request, WorkerOptions } from './messages.js';

interface Waiter {
  resolve(reply: Uint8Array): void;
  reject(error: Error): void;
}

let compiled: WebAssembly.Module | undefined;

/** Kept, so that a later worker starts with all that an earlier one has had compiled. */
function postgresCode(): WebAssembly.Module {
  const entry = createRequire(import.meta.url).resolve('@electric-sql/pglite');
  compiled ??= new WebAssembly.Module(readFileSync(join(dirname(entry), 'pglite.wasm')));
  return compiled;
}

/** One life of the worker thread that runs PGlite. */
export class Engine extends EventEmitter<{ stopped: [reason: Error] }> {
  /** Rejects if the worker stops before it can answer queries. */
  readonly ready: Promise<void>;
  readonly #worker: Worker;
  readonly #exited: Promise<void>;
  readonly #waiting: Waiter[] = [];
  #reason: Error | undefined;

  constructor(cluster: Cluster) {
    super();
    const workerData: WorkerOptions = { ...cluster, code: postgresCode() };
    // The parent's flags, such as a loader or --input-type, are not meant for this file.
    this.#worker = new Worker(packageFile('dist/server/db/embedded/worker.js'), {
      workerData,
      execArgv: [],
      resourceLimits: THREAD_LIMITS,
    });
    this.#worker.on('error', (error) => {
      this.#reason ??= error;
    });
    this.ready = new Promise((resolve, reject) => {
      this.once('stopped', reject);
      this.#worker.on('message', (reply: Reply) => {
        if (reply === 'ready') resolve();
        else if (reply instanceof Uint8Array) this.#waiting.shift()?.resolve(reply);
        else this.#reason ??= new Error(reply.fatal);
      });
    });
    // Only once the thread has gone may another open the same files.
    this.#exited = new Promise((resolve) => {
      this.#worker.once('exit', (code) => {
        this.#reason ??= new Error(`its thread ended with code ${code}`);
        for (const waiter of this.#waiting.splice(0)) waiter.reject(this.#reason);
        this.emit('stopped', this.#reason);
        resolve();
      });
    });
  }

  /** Sends whole protocol messages, and gives back all that PostgreSQL answers to them. */
  exchange(request: Uint8Array): Promise<Uint8Array> {
    if (this.#reason) return Promise.reject(this.#reason);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage(request satisfies Request);
    });
  }

  /** Shuts down after a checkpoint, so that the next start has nothing to recover. */
  close(): Promise<void> {
    this.#worker.postMessage('close' satisfies Request);
    return this.#exited;
  }

  /** Stops at once, writing nothing more. */
  kill(reason: Error): void {
    this.#reason ??= reason;
    void this.#worker.terminate();
  }
}
