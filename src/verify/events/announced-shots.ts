import { type Secrets, schemeOf } from '../../game/dice/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { differs, type Fault, type Mismatch } from '../findings.js';
import type { Shots } from '../input/evidence.js';
import { InputError } from '../input/input-error.js';
import { type Message, phrase } from '../report/messages.js';
import { lengthMismatch, openShots, statedGame, unsafe, unusable } from '../shots.js';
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
  error?: InputError | undefined;
}

export const STAYS_LOCKED: Mismatch = {
  code: 'wrong-password',
  expected: phrase('opened-archive'),
  actual: phrase('locked-archive'),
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

type Content = Pick<AnnouncedShots, 'sequences' | 'warnings'>;

/** How the archives of one scheme are read. */
export interface ShotsReader {
  /** Of a copy that is not the announced bytes: what happened to it on its way. Undefined if it holds other dice. */
  damageOf(
    shots: Shots,
    announced: AnnouncedGame,
    passwords: readonly string[],
  ): Promise<InputError | undefined>;
  contentOf(
    shots: Shots,
    announced: AnnouncedGame,
    passwords: readonly string[],
  ): Promise<Content | Mismatch>;
}

/** Under `classic` and `mixed`, an archive holds both sequences in one text. */
export const PLAIN_SHOTS: ShotsReader = {
  async damageOf(shots, announced, passwords) {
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
  },

  async contentOf(shots, announced, passwords) {
    const opened = await openShots(shots, passwords);
    if (opened === 'damaged') return unsafe('damaged-zip');
    if (opened === 'locked') return passwords.length > 0 ? STAYS_LOCKED : {};
    if ('code' in opened) return opened;
    const leak = 'archive' in shots ? shots.archive.leak : undefined;
    const [uncommitted] = SEATS.flatMap((seat) => sequenceMismatch(announced, seat, opened[seat]) ?? []);
    return uncommitted ?? lengthMismatch(opened) ?? (leak ? unsafe(leak) : { sequences: opened });
  },
};

/**
 * Only the announced bytes are the server's for certain. Any other copy, loose or in a receipt, counts against it
 * only if it opens and holds other dice. A client that was served a wrong archive has its alarm to show for it.
 */
export async function checkAnnouncedShots(
  reader: ShotsReader,
  announced: AnnouncedGame,
  copies: readonly Shots[],
  passwords: readonly string[],
): Promise<AnnouncedShots> {
  const found: AnnouncedShots = { isAnnounced: false };
  const { sha256 = phrase('nothing'), seq = announced.lastSeq } = announced.sealed ?? {};
  for (const shots of copies) {
    const swapped = 'archive' in shots ? differs('wrong-archive', sha256, shots.sha256) : undefined;
    const isAnnounced = 'archive' in shots && !swapped;
    if (isAnnounced && found.isAnnounced) continue;
    found.isAnnounced ||= isAnnounced;
    const error = isAnnounced ? undefined : await reader.damageOf(shots, announced, passwords);
    found.error ??= error;
    if (error) continue;
    const content = swapped ?? (await reader.contentOf(shots, announced, passwords));
    if ('code' in content) found.fault ??= { ...content, file: shots.file, seq, signed: isAnnounced };
    else Object.assign(found, content);
  }
  return found;
}
