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
  /** A ZIP in a mail that was forwarded as an attachment has three. */
  packingDepth: 5,
  signedHeads: 2000,
  /** In a log, a record or a receipt; and logs and journals in all. */
  games: 500,
} as const;

export function tooLarge(file: string, limit: string): InputError {
  return new InputError('too-large', { file, limit });
}

export function checkBytes(file: string, bytes: number, most: number, what: string): void {
  if (bytes > most) throw tooLarge(file, `${most / MIB} MiB ${what}`);
}

export function checkCount(file: string, count: number, most: number, what: string): void {
  if (count > most) throw tooLarge(file, `${most} ${what}`);
}
