import type { WireError } from '../game/protocol/index.js';

/** A request that the server, or the SDK on its behalf, did not carry out. */
export class FairgammonError extends Error implements WireError {
  override readonly name = 'FairgammonError';
  readonly code: string;
  readonly retryable: boolean;

  constructor({ code, message, retryable = false }: { code: string; message: string; retryable?: boolean }) {
    super(message);
    this.code = code;
    this.retryable = retryable;
  }
}

export function isRetryable(error: unknown): error is FairgammonError {
  return error instanceof FairgammonError && error.retryable;
}
