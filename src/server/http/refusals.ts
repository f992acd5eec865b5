import { type Refusal, RefusedError } from '../../game/protocol/index.js';
import { Prisma } from '../db/generated/client.js';
import type { Logger } from '../node/log.js';

/** A bug of ours, as opposed to a database that is away or full. */
function isBug(error: unknown): boolean {
  return (
    error instanceof TypeError ||
    error instanceof RangeError ||
    error instanceof SyntaxError ||
    error instanceof Prisma.PrismaClientValidationError
  );
}

/** What to tell a client of an error. Only our own refusals say more than that something failed. */
export function refusalFor(error: unknown, log: Pick<Logger, 'error'>): Refusal {
  if (error instanceof RefusedError) return error;
  // Node wraps the reason of a signal, such as that the server is stopping.
  if (error instanceof Error && error.name === 'AbortError' && error.cause instanceof RefusedError)
    return error.cause;
  log.error({ err: error }, 'a request failed');
  return isBug(error)
    ? { code: 'internal', message: 'The server failed. The cause is in its log.' }
    : { code: 'unavailable', message: 'The server cannot reach its database just now. Try again.' };
}
