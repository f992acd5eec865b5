import { type Sequence, schemeOf } from '../dice/index.js';
import { actorOf, addressOf, diceWait, type MatchState, rollersOf } from '../match/index.js';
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
        return schemeOf(state.dice.scheme).throwsByShares ? this.#firstShare(state, seat) : undefined;
      default:
        return undefined;
    }
  }

  /** Once a share has left, the server and the opponent may know the throw. Nothing may then depend on their answer. */
  objection(state: MatchState, { type }: Command): FairgammonError | undefined {
    const asksOpponent = type === 'double' || type === 'offer-resignation' || type === 'accept-resignation';
    if (!asksOpponent || !this.#hasRevealed(state)) return undefined;
    return new FairgammonError({ code: 'not-now', message: 'You have rolled. Wait for the dice.' });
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

  /** Whether the share of the coming throw has left this device. */
  #hasRevealed(state: MatchState): boolean {
    const page = this.#witness.receipt.games.find(({ game }) => game === state.game);
    return page?.revealed?.n === throwNumber(state);
  }

  #firstShare(state: MatchState, seat: Seat): Promise<Command> | Command | undefined {
    const { phase, resignation } = state.table;
    if (phase === 'draw')
      return rollersOf(state)[0] === seat ? this.reveal(state, seat, 'reveal') : undefined;
    if (!this.#hasRevealed(state)) return undefined;
    // The only safe way on is to finish the throw. An offer that got in first may have been made knowing it.
    if (resignation && actorOf(state.table) === seat) return { type: 'decline-resignation' };
    return rollersOf(state)[0] === seat ? this.reveal(state, seat, 'roll') : undefined;
  }

  async #commit(state: MatchState, seat: Seat): Promise<Command> {
    const page = this.#witness.game(state.game);
    const { player } = schemeOf(state.dice.scheme);
    if (!page.sequence && !page.secret)
      Object.assign(
        page,
        player?.newDice(
          { address: addressOf(state), seat, seatKey: '', sequence: this.#makeSequence(state.game) },
          state.dice,
        ),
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
