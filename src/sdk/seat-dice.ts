import { base64 } from '@scure/base';
import { fileKeyOf, type OwnDice, type Sequence, schemeOf } from '../game/dice/index.js';
import {
  actorOf,
  addressOf,
  BARRED_AFTER_ROLL,
  diceWait,
  type MatchState,
  rollersOf,
} from '../game/match/index.js';
import type { ChainedEvent, Command } from '../game/protocol/index.js';
import type { Seat } from '../game/rules/index.js';
import { FairgammonError } from './error.js';
import type { Witness } from './witness.js';

/** A key may cross the start of a turn and go again. One that the server will not take must not be sent for ever. */
const TRIES_FOR_A_KEY = 3;

/** The ZIP library is larger than all the rest, so a page loads it only for a match that needs it. */
const loadLock = (): Promise<typeof import('../game/record/locked-file.js')> =>
  import('../game/record/locked-file.js');

function secretMissing(): FairgammonError {
  const message = 'The dice of this game were committed on another device. Go on from that one.';
  return new FairgammonError({ code: 'secret-missing', message });
}

function shareNumber({ dice }: MatchState, seat: Seat): number | undefined {
  return schemeOf(dice.scheme).player?.shareNumber?.(dice, seat);
}

/** Makes a seat's dice for the current game. */
export type DiceMaker = (state: MatchState, seat: Seat) => OwnDice;

export function diceMakerFor(seatKey: string, sequenceFor?: (game: number) => Sequence): DiceMaker {
  return (state, seat) => {
    const origin = { address: addressOf(state), seat, seatKey, sequence: sequenceFor?.(state.game) };
    return schemeOf(state.dice.scheme).player?.newDice(origin, state.dice) ?? {};
  };
}

/** A seat's secret side of the dice. Nothing leaves the device before the receipt that explains it is saved. */
export class SeatDice {
  readonly #witness: Witness;
  readonly #save: () => Promise<void>;
  readonly #makeDice: DiceMaker | undefined;
  /** How often each game's key has been sent. */
  readonly #keyTries = new Map<number, number>();

  constructor(witness: Witness, save: () => Promise<void>, makeDice: DiceMaker | undefined) {
    this.#witness = witness;
    this.#save = save;
    this.#makeDice = makeDice;
  }

  /** What the seat owes the dice now, with no say of the player's. */
  async owed(state: MatchState, seat: Seat): Promise<Command | undefined> {
    if (state.stage === 'ended' || (state.pause.isOn && !state.outcome)) return undefined;
    // Asked for early, so that the upload does not wait for it.
    if (!state.binding && schemeOf(state.dice.scheme).locksSequences) loadLock().catch(() => {});
    return (await this.#owedToGame(state, seat)) ?? this.#giveKey(state, seat);
  }

  /** Once a share has left, the server and the opponent may know the throw. Nothing may then depend on their answer. */
  objection(state: MatchState, { type }: Command): FairgammonError | undefined {
    if (!BARRED_AFTER_ROLL.has(type) || !this.hasRevealed(state)) return undefined;
    return new FairgammonError({ code: 'not-now', message: 'You have rolled. Wait for the dice.' });
  }

  /** Call only when the client's own copy of the game says that this seat's share is due. */
  async reveal(state: MatchState, seat: Seat, type: 'roll' | 'reveal'): Promise<Command> {
    const entry = this.#witness.game(state.game);
    const reveal = schemeOf(state.dice.scheme).player?.reveal?.(state.dice, addressOf(state), seat, entry);
    if (!reveal) throw secretMissing();
    this.noteRevealed(state, this.#witness.latest);
    await this.#save();
    return { type, ...reveal };
  }

  /** Whether the share of the coming throw has left this device, or the one that it took over from. */
  hasRevealed(state: MatchState): boolean {
    const { seat, games } = this.#witness.receipt;
    const revealed = games.find(({ game }) => game === state.game)?.revealed;
    return seat !== null && revealed !== undefined && revealed.n === shareNumber(state, seat);
  }

  /** Notes that the share which was due at this event has left. */
  noteRevealed(state: MatchState, { seq, hash }: Pick<ChainedEvent, 'seq' | 'hash'>): void {
    const { seat } = this.#witness.receipt;
    const [entry, n] = [this.#witness.game(state.game), seat && shareNumber(state, seat)];
    if (n && n >= (entry.revealed?.n ?? 0)) entry.revealed = { n, seq, hash };
  }

  #owedToGame(state: MatchState, seat: Seat): Promise<Command> | Command | undefined {
    const wait = diceWait(state);
    if (wait && !wait.from.includes(seat)) return undefined;
    switch (wait?.for) {
      case 'commitment':
        return this.#commit(state, seat);
      case 'upload':
        return this.#upload(state, seat);
      case 'share':
        return this.reveal(state, seat, 'reveal');
      case undefined:
        return state.stage === 'play' && schemeOf(state.dice.scheme).throwsByShares
          ? this.#firstShare(state, seat)
          : undefined;
      default:
        return undefined;
    }
  }

  #firstShare(state: MatchState, seat: Seat): Promise<Command> | Command | undefined {
    const { phase, resignation } = state.table;
    if (phase === 'draw')
      return rollersOf(state)[0] === seat ? this.reveal(state, seat, 'reveal') : undefined;
    if (!this.hasRevealed(state)) return undefined;
    // The only safe way on is to finish the throw. An offer that got in first may have been made knowing it.
    if (resignation && actorOf(state.table) === seat) return { type: 'decline-resignation' };
    return rollersOf(state)[0] === seat ? this.reveal(state, seat, 'roll') : undefined;
  }

  async #commit(state: MatchState, seat: Seat): Promise<Command> {
    const entry = this.#witness.game(state.game);
    if (!entry.sequence && !entry.secret) Object.assign(entry, this.#makeDice?.(state, seat));
    const commitment = schemeOf(state.dice.scheme).player?.commitment(addressOf(state), seat, entry);
    if (!commitment) throw secretMissing();
    const command = { type: 'commit', commitment, ...(entry.salt && { salt: entry.salt }) } as const;
    await this.#save();
    return command;
  }

  async #upload(state: MatchState, seat: Seat): Promise<Command> {
    // The witness takes the second commitment only with its signed head, so that head is in the receipt by now.
    const { sequence, secret } = this.#witness.game(state.game);
    if (!sequence) throw secretMissing();
    await this.#save();
    if (!schemeOf(state.dice.scheme).locksSequences) return { type: 'upload', sequence };
    if (!secret) throw secretMissing();
    const { lockSequence } = await loadLock();
    return { type: 'upload', file: base64.encode(await lockSequence(seat, sequence, fileKeyOf(secret))) };
  }

  /** A key is owed only after a signed event has ended its game, and it leaves only once that is saved. */
  async #giveKey({ keysOwed }: MatchState, seat: Seat): Promise<Command | undefined> {
    for (const { game } of keysOwed.filter((owed) => owed.seat === seat)) {
      const [{ secret }, tries] = [this.#witness.game(game), this.#keyTries.get(game) ?? 0];
      if (!secret || tries >= TRIES_FOR_A_KEY) continue;
      this.#keyTries.set(game, tries + 1);
      await this.#save();
      return { type: 'give-key', game, fileKey: fileKeyOf(secret) };
    }
    return undefined;
  }
}
