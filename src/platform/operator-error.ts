/** A failure whose message tells the operator what to mend. It is printed without a stack. */
export class OperatorError extends Error {
  override readonly name = 'OperatorError';
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
