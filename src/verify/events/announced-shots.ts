import { type Secrets, schemeOf } from '../../game/dice/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { differs, type Fault, type Mismatch } from '../findings.js';
import type { Shots } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import type { Message } from '../report/messages.js';
import { lengthMismatch, openShots, type Sequences, statedGame, unsafe, unusable } from '../shots.js';
import { type AnnouncedGame, openedBy, sequenceMismatch } from './announced-game.js';

/** What the copies of one game's archive show, held against the events that announced it. */
export interface AnnouncedShots {
  sequences?: Secrets['sequences'];
  warnings?: Message<'warning'>[];
  /** Whether the very bytes that were announced are among them. */
  isAnnounced: boolean;
  /** `signed` here says that the announcement itself is false, so that whoever signed it is bound. */
  fault?: Fault;
  /** A copy that was damaged or repacked on its way, and so says nothing against the server. */
  error?: InputError;
}

export const STAYS_LOCKED: Mismatch = {
  code: 'wrong-password',
  expected: 'an archive that it opens',
  actual: 'a locked one',
};

function isCommittedIn(announced: AnnouncedGame, seat: Seat, sequence: string): boolean {
  if (!schemeOf(announced.scheme).locksSequences) return !sequenceMismatch(announced, seat, sequence);
  const opened = openedBy(announced, seat);
  return opened !== '' && sequence.startsWith(opened);
}

/** The game that a copy is for: the one that announced or committed to it, or else the one that it names. */
export function gameOfShots(
  shots: Shots,
  match: number,
  announcedGames: readonly AnnouncedGame[],
): number | undefined {
  const fits = (announced: AnnouncedGame): boolean =>
    'archive' in shots
      ? announced.sealed?.sha256 === shots.sha256
      : SEATS.some((seat) => isCommittedIn(announced, seat, shots.sequences[seat]));
  return shots.keptFor ?? announcedGames.find(fits)?.game ?? statedGame(shots, match);
}

async function contentOf(
  shots: Shots,
  announced: AnnouncedGame,
  passwords: readonly string[],
): Promise<Sequences | Mismatch | undefined> {
  const opened = await openShots(shots, passwords);
  if (opened === 'damaged') return unsafe('a damaged ZIP file');
  if (opened === 'locked') return passwords.length > 0 ? STAYS_LOCKED : undefined;
  if ('code' in opened) return opened;
  const leak = 'archive' in shots ? shots.archive.leak : undefined;
  const [uncommitted] = SEATS.flatMap((seat) => sequenceMismatch(announced, seat, opened[seat]) ?? []);
  return uncommitted ?? lengthMismatch(opened) ?? (leak ? unsafe(leak) : opened);
}

/**
 * A receipt keeps the bytes that the server sent, but a loose file has been through its owner's hands.
 * That counts against the server only if it holds whole sequences, and other ones than were committed to.
 */
async function damageOf(
  shots: Shots,
  announced: AnnouncedGame,
  passwords: readonly string[],
): Promise<InputError | undefined> {
  if (shots.keptFor !== undefined) return undefined;
  const opened = await openShots(shots, passwords);
  if (typeof opened === 'string' || 'code' in opened || lengthMismatch(opened))
    return unusable(shots, opened);
  const isCommitted = (seat: Seat, owner = seat): boolean =>
    !sequenceMismatch(announced, owner, opened[seat]);
  if ('archive' in shots)
    return SEATS.every((seat) => isCommitted(seat)) ? unusable(shots, opened) : undefined;
  // No password ties a text to this match, so one of its sequences must.
  const isOfGame = SEATS.some((seat) => SEATS.some((owner) => isCommitted(seat, owner)));
  return isOfGame ? undefined : new InputError('foreign-shots', { file: shots.file });
}

export async function checkAnnouncedShots(
  announced: AnnouncedGame,
  copies: readonly Shots[],
  passwords: readonly string[],
): Promise<AnnouncedShots> {
  const found: AnnouncedShots = { isAnnounced: false };
  const { sha256 = 'no archive', seq = announced.lastSeq } = announced.sealed ?? {};
  for (const shots of copies) {
    const isArchive = 'archive' in shots;
    const swapped = isArchive ? differs('wrong-archive', sha256, shots.sha256) : undefined;
    if (isArchive && !swapped && found.isAnnounced) continue;
    const isAnnounced = isArchive && !swapped;
    const error = isAnnounced ? undefined : await damageOf(shots, announced, passwords);
    if (error) {
      found.error ??= error;
      continue;
    }
    const content = swapped ?? (await contentOf(shots, announced, passwords));
    found.isAnnounced ||= isAnnounced;
    if (content && 'code' in content)
      found.fault ??= { ...content, file: shots.file, seq, signed: isAnnounced };
    else if (content) found.sequences = content;
  }
  return found;
}
