import { archiveName, makeShotFile, shotFileName } from '../../../formats/shot-file.js';
import {
  type GameAddress,
  isArchived,
  packSequence,
  type Secrets,
  schemeOf,
  sha256Hex,
  unpackSequence,
} from '../../../game/dice/index.js';
import { addressOf, type House, type MatchState, type OwedKey } from '../../../game/match/index.js';
import { refused } from '../../../game/protocol/index.js';
import { lockedFileName, unlockSequence } from '../../../game/record/locked-file.js';
import { SEATS, type Seat } from '../../../game/rules/index.js';
import type { PlayServices } from '../context.js';
import type { Change, MatchRow } from '../store/change.js';

export function passwordLabel(match: number): string {
  return `password of match ${match}`;
}

export function sequenceLabel({ match, game }: GameAddress, seat: string): string {
  return `sequence of ${seat} in match ${match}, game ${game}`;
}

const isLocked = ({ dice }: MatchState): boolean => schemeOf(dice.scheme).locksSequences;

/** The secrets of one match on the server. Nothing else in a room ever holds them. */
export class Vault implements House {
  readonly #services: PlayServices;
  readonly #match: number;
  readonly #sealedPassword: Uint8Array;
  #game = 0;
  /** What each player uploaded for the current game: a packed sequence, or the file in which they locked it. */
  #uploads: Partial<Record<Seat, Uint8Array>> = {};
  #archive: Change['archive'];

  constructor(services: PlayServices, row: Pick<MatchRow, 'number' | 'sealedPassword'>) {
    this.#services = services;
    this.#match = row.number;
    this.#sealedPassword = row.sealedPassword;
  }

  secrets(state: MatchState): Secrets {
    return isLocked(state) ? {} : { packed: this.#uploadsOf(state) };
  }

  password(): string {
    return this.#open(passwordLabel(this.#match), this.#sealedPassword);
  }

  newGameId(): Promise<number> {
    return this.#services.store.newGameId();
  }

  async lockArchive(state: MatchState): Promise<{ name: string; sha256: string }> {
    const { threads, config } = this.#services;
    const { white, black } = this.#uploadsOf(state);
    if (!white || !black) throw new Error('An archive needs both sequences.');
    const name = archiveName(config.ARCHIVE_PREFIX, state.gameId);
    const shotFile = (): Uint8Array =>
      new TextEncoder().encode(makeShotFile({ white: unpackSequence(white), black: unpackSequence(black) }));
    const files = isLocked(state)
      ? { [lockedFileName('white')]: white, [lockedFileName('black')]: black }
      : { [shotFileName(config.ARCHIVE_PREFIX, addressOf(state))]: shotFile() };
    const bytes = await threads.lockFiles(files, this.password());
    this.#archive = { game: state.game, name, bytes };
    return { name, sha256: sha256Hex(bytes) };
  }

  /** The archive just built, to be stored with the event that announces it. */
  takeArchive(): Change['archive'] {
    const archive = this.#archive;
    this.#archive = undefined;
    return archive;
  }

  /** Once their archive is stored, locked files are read only from the database. */
  release(state: MatchState): void {
    if (isLocked(state) && isArchived(state.dice) && state.dice.archive) this.#uploads = {};
  }

  /** Takes in an upload that has been checked, a sequence or a locked file in base64, and gives the row to store. */
  deposit(state: MatchState, seat: Seat, upload: string): Change['sequence'] {
    this.#hold(state, seat, upload);
    return {
      game: state.game,
      seat,
      sealed: this.#services.sealer.seal(sequenceLabel(addressOf(state), seat), upload),
    };
  }

  /** Fetches the sequences that were uploaded before a restart, or to another node. */
  async restock(state: MatchState): Promise<void> {
    const { dice, stage, game } = state;
    if (stage === 'ended' || !isArchived(dice) || (isLocked(state) && dice.archive)) return;
    for (const seat of SEATS) {
      // A sequence can be locked in many ways, so a file held here may have lost a race to another.
      const mayLack = isLocked(state) || !this.#uploadsOf(state)[seat];
      const upload = dice.uploaded[seat] && mayLack && (await this.#stored(game, seat));
      if (upload) this.#hold(state, seat, upload);
    }
  }

  /** Whether the key opens the player's file, and that begins with the throws that they opened in play. */
  async fits({ game, seat, opened }: OwedKey, fileKey: string): Promise<boolean> {
    const file = Buffer.from((await this.#stored(game, seat)) ?? '', 'base64');
    return (await unlockSequence(seat, file, fileKey))?.startsWith(opened) ?? false;
  }

  async #stored(game: number, seat: Seat): Promise<string | undefined> {
    const sealed = await this.#services.store.sequence(this.#match, game, seat);
    return sealed && this.#open(sequenceLabel({ match: this.#match, game }, seat), sealed);
  }

  #hold(state: MatchState, seat: Seat, upload: string): void {
    this.#uploadsOf(state)[seat] = isLocked(state) ? Buffer.from(upload, 'base64') : packSequence(upload);
  }

  #open(label: string, sealed: Uint8Array): string {
    try {
      return this.#services.sealer.open(label, sealed);
    } catch {
      throw refused('match-damaged', `The stored ${label} is damaged.`);
    }
  }

  #uploadsOf({ game }: MatchState): Partial<Record<Seat, Uint8Array>> {
    if (game !== this.#game) [this.#game, this.#uploads] = [game, {}];
    return this.#uploads;
  }
}
