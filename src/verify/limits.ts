const MIB = 1024 * 1024;

/** What `verify` takes. Each is well above what the longest match brings. */
export const INPUT_LIMITS = {
  files: 1000,
  /** A receipt of the most events that a match may have, indented by a formatter, is about 25 MiB. */
  fileBytes: 32 * MIB,
  totalBytes: 128 * MIB,
  /** A text that holds a log or journals. */
  textBytes: 4 * MIB,
  /** A shot archive, packed and unpacked. A real one is 8 KiB. */
  archiveBytes: MIB / 4,
  jsonDepth: 16,
  signedHeads: 2000,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
