import { type DestinationStream, type Logger, pino } from 'pino';
import type { Config } from '../config.js';

export type { Logger } from 'pino';

const SECRET_FIELDS = [
  'token',
  'invite',
  'password',
  'sequence',
  'share',
  'throws',
  'fileKey',
  'secret',
  'authorization',
];

const MAX_UNWRITTEN_BYTES = 1024 * 1024;

/** A log on a full disk loses lines; it must not take the matches with it. */
function standardOutput(): DestinationStream {
  // An asynchronous one would try for ever to flush at exit.
  const output = pino.destination({ sync: true, maxLength: MAX_UNWRITTEN_BYTES });
  // Only a write that fits makes it try the disk again.
  return output.on('error', () => {}).on('drop', () => output.write(''));
}

/** No code logs a secret; redaction is the net under that. */
export function createLog({ LOG_LEVEL }: Config, destination = standardOutput()): Logger {
  const redact = SECRET_FIELDS.flatMap((field) => [field, `*.${field}`, `*.*.${field}`]);
  return pino({ level: LOG_LEVEL, redact }, destination);
}
