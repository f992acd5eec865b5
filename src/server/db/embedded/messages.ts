/** To the worker: bytes of PostgreSQL's wire protocol, or the request to shut down cleanly. */
export type Request = Uint8Array | 'close';

/** From the worker: `ready` once, then the answer to each request in order, and perhaps its last words. */
export type Reply = 'ready' | Uint8Array | { readonly fatal: string };

export interface WorkerOptions {
  readonly directory: string | undefined;
  readonly code: WebAssembly.Module;
}
