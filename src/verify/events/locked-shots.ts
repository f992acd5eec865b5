// Under sealed dice the events prove every throw. The archive can still show that the server swapped a file,
// or that a player handed in a false one.
import type { Sequence } from '../../game/dice/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { differs, type Mismatch } from '../findings.js';
import { InputError } from '../input/input-error.js';
import { type LockedFiles, openLockedFiles, unsafeLock } from '../locked-shots.js';
import { type Message, message, phrase } from '../report/messages.js';
import { unusable } from '../shots.js';
import { type AnnouncedGame, openedBy } from './announced-game.js';
import { type AnnouncedShots, type ShotsReader, STAYS_LOCKED } from './announced-shots.js';

function swappedFile({ uploaded }: AnnouncedGame, files: LockedFiles): Mismatch | undefined {
  const [swapped] = SEATS.flatMap((seat) => {
    const mismatch = differs(
      'wrong-archive',
      uploaded[seat]?.sha256 ?? phrase('nothing'),
      files[seat].sha256,
    );
    return mismatch ? { ...mismatch, reason: phrase('other-file', { seat }) } : [];
  });
  return swapped;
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

export const LOCKED_SHOTS: ShotsReader = {
  async damageOf(shots, announced, passwords) {
    if ('sequences' in shots) {
      // Nothing ties a text to the server, so one that differs accuses nobody.
      const agrees = SEATS.every((seat) => shots.sequences[seat].startsWith(openedBy(announced, seat)));
      return agrees ? undefined : new InputError('altered-sequences', { file: shots.file });
    }
    const files = await openLockedFiles(shots.archive, passwords);
    const isOthers = typeof files !== 'string' && !('code' in files) && swappedFile(announced, files);
    return isOthers ? undefined : unusable(shots, files);
  },

  async contentOf(shots, announced, passwords) {
    if ('sequences' in shots) return {};
    const files = await openLockedFiles(shots.archive, passwords);
    if (files === 'damaged') return unsafeLock('damaged-zip');
    if (files === 'locked') return passwords.length > 0 ? STAYS_LOCKED : {};
    if ('code' in files) return files;
    const { leak } = shots.archive;
    return swappedFile(announced, files) ?? (leak ? unsafeLock(leak) : unlockAll(announced, files));
  },
};
