import { type DestinationStream, type Logger, pino } from 'pino';
import type { Config } from './config.js';

export type { Logger } from 'pino';

const SECRET_FIELDS = ['token', 'invite', 'password', 'sequence', 'share', 'secret', 'authorization'];

/** No code logs a secret; redaction is the net under that. */
export function createLog({ LOG_LEVEL }: Config, destination?: DestinationStream): Logger {
  const redact = SECRET_FIELDS.flatMap((field) => [field, `*.${field}`, `*.*.${field}`]);
  return pino({ level: LOG_LEVEL, redact }, destination);
}
