import { type CodeOf, phrase, valuesFor, type Wording } from '../report/messages.js';
import { InputError } from './input-error.js';

const MIB = 1024 * 1024;

/** What `verify` takes. Each is well above what the longest match brings. */
export const INPUT_LIMITS = {
  files: 1000,
  /** A receipt of the most events that a match may have, indented by a formatter, is about 45 MiB. */
  fileBytes: 64 * MIB,
  totalBytes: 192 * MIB,
  /** A text that holds a log or journals. */
  textBytes: 4 * MIB,
  /** A shot archive, packed and unpacked. A real one is 8 KiB. */
  archiveBytes: MIB / 4,
  jsonDepth: 16,
  /** A receipt has about 20 for each event. */
  jsonValues: 2_000_000,
  /** A tournament's ZIP, which is held in memory with some 7 KB for each file. A larger one is checked unpacked. */
  downloadBytes: 1024 * MIB,
  downloadFiles: 40_000,
  /** A ZIP in a mail that was forwarded as an attachment has three. */
  packingDepth: 5,
  signedHeads: 2000,
  /** In a log, a record or a receipt; and logs and journals in all. */
  games: 500,
} as const;

export type Limit = Extract<CodeOf<'phrase'>, `max-${string}`>;

/** Stands for the file, where a limit is on all of them together. */
export const ALL_FILES = phrase('all-files');

export function checkCount(file: Wording, count: number, most: number, limit: Limit): void {
  if (count <= most) return;
  throw new InputError('too-large', {
    ...valuesFor('file', file),
    ...valuesFor('limit', phrase(limit, { most })),
  });
}

export function checkBytes(file: Wording, bytes: number, most: number, limit: Limit): void {
  checkCount(file, bytes / MIB, most / MIB, limit);
}

export function checkVersion(file: string, version: string | undefined, known: string): void {
  if (version !== undefined && version !== known)
    throw new InputError('unknown-version', { file, version: version.slice(0, 20) });
}
