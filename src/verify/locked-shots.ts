// The archive of a sealed game. It holds a file from each player, which only that player's key opens.
import { type Sequence, sha256Hex } from '../game/dice/index.js';
import { lockedFileName, unlockSequence } from '../game/record/locked-file.js';
import { type BySeat, bySeat, SEATS, type Seat } from '../game/rules/index.js';
import type { Mismatch } from './findings.js';
import type { Archive } from './input/archive.js';
import { type CodeOf, type Message, message, phrase } from './report/messages.js';

export interface LockedFile {
  readonly sha256: string;
  /** Undefined unless the key opens it, and it holds a whole sequence. */
  unlock(fileKey: string): Promise<Sequence | undefined>;
}

export type LockedFiles = BySeat<LockedFile>;

export function holdsLockedFiles({ entries }: Archive): boolean {
  const names = entries.map(({ filename }) => filename);
  return names.length === SEATS.length && SEATS.every((seat) => names.includes(lockedFileName(seat)));
}

export function unsafeLock(actual: CodeOf<'phrase'>): Mismatch {
  return {
    code: 'unsafe-archive',
    expected: phrase('safe-lock', bySeat(lockedFileName)),
    actual: phrase(actual),
  };
}

/** The players' files in an archive, opened with whichever of the passwords fits. */
export async function openLockedFiles(
  archive: Archive,
  passwords: readonly string[],
): Promise<LockedFiles | Mismatch | 'locked' | 'damaged'> {
  if (archive.entries.length === 0) return 'damaged';
  if (!holdsLockedFiles(archive)) return unsafeLock('other-files');
  if (archive.weakLock) return unsafeLock(archive.weakLock);
  for (const password of passwords) {
    const open = async (seat: Seat): Promise<LockedFile | 'locked' | 'damaged'> => {
      const bytes = await archive.open(password, lockedFileName(seat));
      if (typeof bytes === 'string') return bytes;
      return { sha256: sha256Hex(bytes), unlock: (fileKey) => unlockSequence(seat, bytes, fileKey) };
    };
    const [white, black] = [await open('white'), await open('black')];
    if (typeof white !== 'string' && typeof black !== 'string') return { white, black };
    if (white !== 'locked' || black !== 'locked') return 'damaged';
  }
  return 'locked';
}

export function missingKey(game: number, seat: Seat): Message<'warning'> {
  return message('warning', 'missing-key', { game, seat });
}
