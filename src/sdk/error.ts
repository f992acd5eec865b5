import type { WireError } from '../game/protocol/index.js';

/** A request that the server, or the SDK on its behalf, did not carry out. */
export class FairgammonError extends Error implements WireError {
  override readonly name = 'FairgammonError';
  readonly code: string;
  readonly retryable: boolean;
  readonly reason: WireError['reason'];

  constructor({
    code,
    message,
    retryable = false,
    reason,
  }: Omit<WireError, 'retryable'> & { retryable?: boolean }) {
    super(message);
    this.code = code;
    this.retryable = retryable;
    this.reason = reason;
  }
}

export function isRetryable(error: unknown): error is FairgammonError {
  return error instanceof FairgammonError && error.retryable;
}
