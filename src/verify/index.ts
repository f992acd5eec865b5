import type { Report, VerifyInput } from './report.js';

export { InputError } from './input-error.js';
export { INPUT_LIMITS } from './limits.js';
export { type CodeOf, MESSAGES, type Message, type MessageKind } from './messages.js';
export * from './report.js';

/** Files in, verdict out. Rejects with an `InputError` when the files allow no verdict. */
export async function verify(_input: VerifyInput): Promise<Report> {
  throw new Error('The verifier is not built yet.');
}
