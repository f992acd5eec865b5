// Under sealed dice the events prove every throw. The archive can still show that the server swapped a file,
// or that a player handed in a false one.
import type { Sequence } from '../../game/dice/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { differs, type Mismatch } from '../findings.js';
import type { Shots } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { type LockedFiles, openLockedFiles, unsafeLock } from '../locked-shots.js';
import { type Message, message } from '../report/messages.js';
import { unusable } from '../shots.js';
import { type AnnouncedGame, openedBy } from './announced-game.js';
import { type AnnouncedShots, STAYS_LOCKED } from './announced-shots.js';

type Archived = Extract<Shots, { archive: unknown }>;

function swappedFile({ uploaded }: AnnouncedGame, files: LockedFiles): Mismatch | undefined {
  const [swapped] = SEATS.flatMap((seat) => {
    const mismatch = differs('wrong-archive', uploaded[seat]?.sha256 ?? 'no file', files[seat].sha256);
    return mismatch
      ? [{ ...mismatch, detail: `The file of ${seat} is not the one that ${seat} uploaded.` }]
      : [];
  });
  return swapped;
}

/** Of the very bytes that were announced. */
async function filesIn(
  { archive }: Archived,
  announced: AnnouncedGame,
  passwords: readonly string[],
): Promise<LockedFiles | Mismatch | undefined> {
  const files = await openLockedFiles(archive, passwords);
  if (files === 'damaged') return unsafeLock('a damaged ZIP file');
  if (files === 'locked') return passwords.length > 0 ? STAYS_LOCKED : undefined;
  if ('code' in files) return files;
  return swappedFile(announced, files) ?? (archive.leak ? unsafeLock(archive.leak) : files);
}

/** A loose file counts against the server only if the password opens it, and other files than were uploaded are in it. */
async function damageOf(
  shots: Archived,
  announced: AnnouncedGame,
  passwords: readonly string[],
): Promise<InputError | undefined> {
  if (shots.keptFor !== undefined) return undefined;
  const files = await openLockedFiles(shots.archive, passwords);
  const isOthers = typeof files !== 'string' && !('code' in files) && swappedFile(announced, files);
  return isOthers ? undefined : unusable(shots, files);
}

async function unlockAll(
  announced: AnnouncedGame,
  files: LockedFiles,
): Promise<Pick<AnnouncedShots, 'sequences' | 'warnings'>> {
  const { game, keys } = announced;
  const sequences: Partial<Record<Seat, Sequence>> = {};
  const warnings: Message<'warning'>[] = [];
  for (const seat of SEATS) {
    const key = keys[seat];
    if (!key) continue;
    const sequence = await files[seat].unlock(key);
    if (sequence?.startsWith(openedBy(announced, seat))) sequences[seat] = sequence;
    else warnings.push(message('warning', 'false-file', { game, seat }));
  }
  return { sequences, warnings };
}

export async function checkLockedShots(
  announced: AnnouncedGame,
  copies: readonly Shots[],
  passwords: readonly string[],
): Promise<AnnouncedShots> {
  const found: AnnouncedShots = { isAnnounced: false };
  const { sha256 = 'no archive', seq = announced.lastSeq } = announced.sealed ?? {};
  for (const shots of copies) {
    const { file } = shots;
    if ('sequences' in shots) {
      // Nothing ties a text to the server, so one that differs accuses nobody.
      if (!SEATS.every((seat) => shots.sequences[seat].startsWith(openedBy(announced, seat))))
        found.error ??= new InputError('altered-sequences', { file });
      continue;
    }
    const swapped = differs('wrong-archive', sha256, shots.sha256);
    if (swapped) {
      const error = await damageOf(shots, announced, passwords);
      if (error) found.error ??= error;
      else found.fault ??= { ...swapped, file, seq, signed: false };
    } else if (!found.isAnnounced) {
      found.isAnnounced = true;
      const files = await filesIn(shots, announced, passwords);
      if (files && 'code' in files) found.fault ??= { ...files, file, seq, signed: true };
      else if (files) Object.assign(found, await unlockAll(announced, files));
    }
  }
  return found;
}
