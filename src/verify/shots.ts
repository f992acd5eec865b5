import { decodeText } from '../formats/decode.js';
import { parseShotFile } from '../formats/shot-file.js';
import { type GameAddress, SEQUENCE_LENGTH, type Sequence, sequenceFault } from '../game/dice/index.js';
import { type BySeat, SEATS } from '../game/rules/index.js';
import type { Fault, Mismatch } from './findings.js';
import type { Shots } from './input/evidence.js';
import { InputError, unreadable } from './input/input-error.js';
import { holdsLockedFiles, type LockedFiles, openLockedFiles } from './locked-shots.js';
import { type CodeOf, phrase, type Values } from './report/messages.js';

export type Sequences = BySeat<Sequence>;

export function unsafe(actual: CodeOf<'phrase'>, values?: Values): Mismatch {
  const expected = phrase('safe-archive', { throws: SEQUENCE_LENGTH });
  return { code: 'unsafe-archive', expected, actual: phrase(actual, values) };
}

export function lengthMismatch(sequences: Sequences): Mismatch | undefined {
  const seat = SEATS.find((either) => sequenceFault(sequences[either]));
  return seat && unsafe('bad-sequence', { seat });
}

export type Opened = Sequences | Mismatch | 'locked' | 'damaged';

/** The sequences in a copy, opened with whichever of the passwords fits. */
export async function openShots(shots: Shots, passwords: readonly string[]): Promise<Opened> {
  if ('sequences' in shots) return shots.sequences;
  const { archive } = shots;
  if (archive.entries.length === 0) return 'damaged';
  if (archive.flaw) return unsafe(archive.flaw);
  for (const password of passwords) {
    const opened = await archive.open(password);
    if (opened === 'damaged') return opened;
    if (opened !== 'locked') return parseShotFile(decodeText(opened) ?? '') ?? unsafe('no-sequences');
  }
  return 'locked';
}

/** The game of this match that a copy says it is for. */
export function statedGame({ address, keptFor }: Shots, match: number): number | undefined {
  return keptFor ?? (address?.match === match ? address.game : undefined);
}

/** The copies for a game go by content. Only where no loose file is that game's does a file's name count. */
export function copiesFor(
  { match, game, gameId }: GameAddress & { readonly gameId: number | null },
  games: ReadonlyMap<Shots, number | undefined>,
): Shots[] {
  const all = [...games.keys()];
  const own = all.filter((shots) => games.get(shots) === game);
  const hasLoose = own.some(({ keptFor }) => keptFor === undefined);
  const named = all.filter((shots) => shots.gameId === gameId && (shots.address?.match ?? match) === match);
  return hasLoose ? own : [...own, ...named];
}

/** What to make of a copy that is for no game of the match, as `source` tells it. */
export async function strayShots(
  shots: Shots,
  source: { readonly file: string; readonly match: number; readonly isWhole: boolean },
  passwords: readonly string[],
): Promise<Fault | InputError | undefined> {
  const { file, address, keptFor, gameId } = shots;
  const isLocked = 'archive' in shots && holdsLockedFiles(shots.archive);
  const game = statedGame(shots, source.match) ?? (isLocked ? gameId : undefined);
  if (address && game === undefined) return new InputError('several-matches', { file, other: source.file });
  if (game === undefined && 'archive' in shots && !isLocked) return unusable(shots, 'damaged');
  if (!source.isWhole) return undefined;
  // Another server has a match of this number too. It takes the password to show that this one has lost a game.
  const opened =
    'archive' in shots &&
    (await (isLocked ? openLockedFiles(shots.archive, passwords) : openShots(shots, passwords)));
  const isOfMatch = keptFor !== undefined || (typeof opened === 'object' && 'white' in opened);
  if (!isOfMatch || game === undefined) return new InputError('foreign-shots', { file });
  return {
    code: 'wrong-archive',
    file,
    otherFile: source.file,
    expected: phrase('own-dice'),
    actual: phrase('dice-of-game', { game }),
  };
}

/** What has happened to a copy that is not as the server made it. */
export function unusable(shots: Shots, opened: Opened | LockedFiles): InputError {
  const { file, keptFor } = shots;
  if (keptFor !== undefined) return unreadable(file, 'damaged-receipt', { game: keptFor });
  if ('sequences' in shots) return new InputError('altered-sequences', { file });
  if (opened === 'locked') return new InputError('foreign-archive', { file });
  if (opened !== 'damaged') return new InputError('repacked-archive', { file });
  return unreadable(file, 'damaged-archive');
}
