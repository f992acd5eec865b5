import {
  type GameAddress,
  isArchived,
  type PackedSequence,
  packSequence,
  type Secrets,
  type Sequence,
  unpackSequence,
} from '../../dice/index.js';
import { addressOf, type House, type MatchState } from '../../match/index.js';
import { RefusedError } from '../../protocol/index.js';
import { SEATS, type Seat } from '../../rules/index.js';
import type { Change, MatchRow } from '../../store/matches/change.js';
import { archiveName, makeShotFile, shotFileName } from '../../texts/shot-file.js';
import { nativeSha256 } from '../keys/secrets.js';
import type { Services } from '../services.js';

export function passwordLabel(match: number): string {
  return `password of match ${match}`;
}

export function sequenceLabel({ match, game }: GameAddress, seat: string): string {
  return `sequence of ${seat} in match ${match}, game ${game}`;
}

/** The secrets of one match on the server. Nothing else in a room ever holds them. */
export class Vault implements House {
  readonly #services: Services;
  readonly #match: number;
  readonly #sealedPassword: Uint8Array;
  #game = 0;
  #sequences: Partial<Record<Seat, PackedSequence>> = {};
  #archive: Change['archive'];

  constructor(services: Services, row: Pick<MatchRow, 'number' | 'sealedPassword'>) {
    this.#services = services;
    this.#match = row.number;
    this.#sealedPassword = row.sealedPassword;
  }

  secrets(state: MatchState): Secrets {
    return { packed: this.#sequencesOf(state) };
  }

  password(): string {
    return this.#open(passwordLabel(this.#match), this.#sealedPassword);
  }

  newGameId(): Promise<number> {
    return this.#services.store.newGameId();
  }

  async lockArchive(state: MatchState): Promise<{ name: string; sha256: string }> {
    const { threads, config } = this.#services;
    const { white, black } = this.#sequencesOf(state);
    if (!white || !black) throw new Error('An archive needs both sequences.');
    const name = archiveName(config.ARCHIVE_PREFIX, state.gameId);
    const entryName = shotFileName(config.ARCHIVE_PREFIX, addressOf(state));
    const text = makeShotFile({ white: unpackSequence(white), black: unpackSequence(black) });
    const bytes = await threads.buildArchive(entryName, text, this.password());
    this.#archive = { game: state.game, name, bytes };
    return { name, sha256: nativeSha256(bytes) };
  }

  /** The archive just built, to be stored with the event that announces it. */
  takeArchive(): Change['archive'] {
    const archive = this.#archive;
    this.#archive = undefined;
    return archive;
  }

  /** Takes in a sequence that matches its commitment, and gives the row to store. */
  deposit(state: MatchState, seat: Seat, sequence: Sequence): Change['sequence'] {
    this.#sequencesOf(state)[seat] = packSequence(sequence);
    return {
      game: state.game,
      seat,
      sealed: this.#services.sealer.seal(sequenceLabel(addressOf(state), seat), sequence),
    };
  }

  /** Fetches the sequences that were uploaded before a restart, or to another node. */
  async restock(state: MatchState): Promise<void> {
    const { dice, stage, game } = state;
    const held = this.#sequencesOf(state);
    if (stage === 'ended' || !isArchived(dice) || SEATS.every((seat) => held[seat] || !dice.uploaded[seat]))
      return;
    const rows = await this.#services.store.sequences(this.#match, game);
    for (const seat of SEATS) {
      const row = rows.find((candidate) => candidate.seat === seat);
      if (row) held[seat] = packSequence(this.#open(sequenceLabel(addressOf(state), seat), row.sealed));
    }
  }

  #open(label: string, sealed: Uint8Array): string {
    try {
      return this.#services.sealer.open(label, sealed);
    } catch {
      throw new RefusedError({ code: 'match-damaged', message: `The stored ${label} is damaged.` });
    }
  }

  #sequencesOf({ game }: MatchState): Partial<Record<Seat, PackedSequence>> {
    if (game !== this.#game) [this.#game, this.#sequences] = [game, {}];
    return this.#sequences;
  }
}
