import { type Sequence, schemeOf } from '../dice/index.js';
import { addressOf, diceWait, type MatchState, rollersOf } from '../match/index.js';
import type { Command } from '../protocol/index.js';
import type { Seat } from '../rules/index.js';
import { FairgammonError } from './error.js';
import type { Witness } from './witness.js';

function secretMissing(): FairgammonError {
  const message = 'The dice of this game were committed on another device. Go on from that one.';
  return new FairgammonError({ code: 'secret-missing', message });
}

/** The number of the coming throw, where a scheme numbers them. */
function throwNumber({ dice }: MatchState): number | null {
  return schemeOf(dice.scheme).sourceOf(dice, 'white').n;
}

/** A seat's secret side of the dice. Nothing leaves the device before the receipt that explains it is saved. */
export class DiceKeeper {
  readonly #witness: Witness;
  readonly #save: () => Promise<void>;
  readonly #makeSequence: (game: number) => Sequence;

  constructor(witness: Witness, save: () => Promise<void>, makeSequence: (game: number) => Sequence) {
    this.#witness = witness;
    this.#save = save;
    this.#makeSequence = makeSequence;
  }

  /** What the seat owes the dice now, with no say of the player's. */
  async owed(state: MatchState, seat: Seat): Promise<Command | undefined> {
    const wait = diceWait(state);
    if (wait && !wait.from.includes(seat)) return undefined;
    switch (wait?.for) {
      case 'commitment':
        return this.#commit(state, seat);
      case 'upload':
        return this.#upload(state);
      case 'share':
        return this.reveal(state, seat, 'reveal');
      case undefined:
        if (!schemeOf(state.dice.scheme).throwsByShares || rollersOf(state)[0] !== seat) return undefined;
        if (state.table.phase === 'draw') return this.reveal(state, seat, 'reveal');
        // The server may know this share already, so the only safe way on is to finish the throw.
        return this.hasRevealed(state) ? this.reveal(state, seat, 'roll') : undefined;
      default:
        return undefined;
    }
  }

  /** Whether the share of the coming throw has left this device. */
  hasRevealed(state: MatchState): boolean {
    return this.#witness.game(state.game).revealed?.n === throwNumber(state);
  }

  /** Call only when the client's own copy of the game says that this seat's share is due. */
  async reveal(state: MatchState, seat: Seat, type: 'roll' | 'reveal'): Promise<Command> {
    const page = this.#witness.game(state.game);
    const reveal = schemeOf(state.dice.scheme).player?.reveal?.(state.dice, addressOf(state), seat, page);
    const n = throwNumber(state);
    if (!reveal || n === null) throw secretMissing();
    page.revealed = { n, ...this.#witness.latest };
    await this.#save();
    return { type, ...reveal };
  }

  async #commit(state: MatchState, seat: Seat): Promise<Command> {
    const page = this.#witness.game(state.game);
    const { player } = schemeOf(state.dice.scheme);
    if (!page.sequence && !page.secret)
      Object.assign(
        page,
        player?.newDice(() => this.#makeSequence(state.game)),
      );
    const commitment = player?.commitment(addressOf(state), seat, page);
    if (!commitment) throw secretMissing();
    await this.#save();
    return { type: 'commit', commitment };
  }

  async #upload(state: MatchState): Promise<Command> {
    // The witness takes the second commitment only with its signed head, so that head is in the receipt by now.
    const { sequence } = this.#witness.game(state.game);
    if (!sequence) throw secretMissing();
    await this.#save();
    return { type: 'upload', sequence };
  }
}
