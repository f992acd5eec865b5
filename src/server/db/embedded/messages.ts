/** To the worker: bytes of PostgreSQL's wire protocol, or the request to shut down cleanly. */
export type Request = Uint8Array | 'close';

/** From the worker: `ready` once, then the answer to each request in order, and perhaps its last words. */
export type Reply = 'ready' | Uint8Array | { readonly fatal: string };

export interface Cluster {
  /** Without one it lives in memory. */
  readonly directory: string | undefined;
  /** False for files that will be thrown away, and so need never reach the disk. */
  readonly durable: boolean;
}

export interface WorkerOptions extends Cluster {
  readonly code: WebAssembly.Module;
}
