import type { BySeat, Seat, Throw } from '../rules/index.js';
import type { FullAddress, GameAddress } from './commitment.js';
import type { DiceEvent } from './events.js';
import type { Opening } from './links.js';
import type { PackedSequence, Sequence } from './sequence.js';

export const ONLINE_SCHEMES = ['sealed', 'classic', 'mixed', 'live'] as const;
export const SCHEMES = [...ONLINE_SCHEMES, 'seeded'] as const;
export type OnlineScheme = (typeof ONLINE_SCHEMES)[number];
export type SchemeName = (typeof SCHEMES)[number];

/** Dice that a player can load come last, and so are the default only on a server that offers no others. */
const BY_PREFERENCE = ['sealed', 'mixed', 'live', 'classic'] as const;

/** The scheme of a match that names none. */
export function usualScheme(offered: readonly OnlineScheme[]): OnlineScheme {
  return BY_PREFERENCE.find((name) => offered.includes(name)) ?? BY_PREFERENCE[0];
}

/** What pages let a person choose: the usual dice, and the original method. The rest are for programs. */
export function shownSchemes(offered: readonly OnlineScheme[]): OnlineScheme[] {
  return [...new Set([usualScheme(offered), ...offered.filter((name) => name === 'classic')])];
}

/** The secrets of one game that are at hand: all on the server, one side's in a client, none in a spectator. */
export interface Secrets {
  readonly sequences?: Partial<BySeat<Sequence>>;
  /** In place of `sequences`, for one who has already compared them with their commitments. */
  readonly packed?: Partial<BySeat<PackedSequence>>;
  readonly seed?: Uint8Array;
}

/** What a scheme needs next. With nobody in `from`, it is the house's turn. */
export interface Wait {
  readonly for: 'commitment' | 'upload' | 'archive' | 'offsets' | 'share' | 'throw' | 'seed' | 'draw-call';
  readonly from: readonly Seat[];
  /** As they stand, while it waits for them. */
  readonly offsets?: BySeat<number>;
}

/** What one player's device keeps secret for a game. */
export interface OwnDice {
  sequence?: Sequence | undefined;
  secret?: string | undefined;
  /** Public, once it has gone with the commitment. */
  salt?: string | undefined;
}

/** What a device makes a game's dice from, besides its random generator. */
export interface DiceOrigin {
  readonly address: FullAddress;
  readonly seat: Seat;
  /** The secret key with which the seat signs. */
  readonly seatKey: string;
  /** One to replay, in place of a new one. */
  readonly sequence?: Sequence | undefined;
}

/** A player's share of one throw, and their commitment to what comes after it. */
export type Reveal = Opening | { readonly share: string; readonly next: string };

/** Where a throw comes from. Null is what its scheme does not use. */
export interface ThrowSource {
  readonly places: BySeat<number | null>;
  readonly n: number | null;
  readonly shares: BySeat<string | null> | null;
}

export const NO_SOURCE: ThrowSource = { places: { white: null, black: null }, n: null, shares: null };

export const DICE_REFUSALS = [
  'not-now',
  'already-committed',
  'commitment-mismatch',
  'bad-sequence',
  'offsets-frozen',
  'offsets-changed',
] as const;

export interface DiceRefusal {
  readonly code: (typeof DICE_REFUSALS)[number];
  readonly message: string;
  readonly expected?: string;
  readonly actual?: string;
}

export interface DiceContext extends FullAddress {
  /** Whose throw the game could take now, if anyone's. */
  readonly roller: Seat | undefined;
}

/** One way of making dice. `State` is public: it never holds a secret. */
export interface DiceScheme<State> {
  readonly start: State;
  /** Who throws in one round of the draw: each player, or one throw for both. */
  readonly drawnBy: readonly Seat[];
  /** Whether a throw takes a share from each player, and so two commands. */
  readonly throwsByShares: boolean;
  /** Whether the players upload sequences, and so get an archive and pick offsets. */
  readonly hasSequences: boolean;
  /** Whether each player locks their sequence from the server, and gives up its key after the game. */
  readonly locksSequences: boolean;
  /** Whether a player alone can choose their own throws. */
  readonly isLoadable: boolean;
  readonly isOnline: boolean;

  awaits(state: State): Wait | undefined;
  /** Judges a player's event. The house's own events are judged by whether they were due. */
  refusal(state: State, event: DiceEvent, context: DiceContext): DiceRefusal | undefined;
  evolve(state: State, event: DiceEvent): State;
  /** Compares the secrets at hand with their commitments. */
  secretMismatch(state: State, secrets: Secrets, address: GameAddress): DiceRefusal | undefined;

  /** Whether these secrets give every throw of a game. */
  knowsThrows(secrets: Secrets): boolean;
  /** Undefined when it depends on a secret that is not at hand. */
  nextThrow(state: State, roller: Seat, secrets: Secrets): Throw | undefined;
  afterThrow(state: State, roller: Seat): State;
  hasThrowLeft(state: State, roller: Seat): boolean;
  /** Of the next throw. */
  sourceOf(state: State, roller: Seat): ThrowSource;

  /** A player's part, where players have one. */
  readonly player?: {
    /** Where they follow from the seat's key, asking again after the commitment gives the same dice. */
    newDice(origin: DiceOrigin, state: State): OwnDice;
    /** The commitment that opens a game. Undefined, like `reveal`, without the secret that it takes. */
    commitment(address: FullAddress, seat: Seat, own: OwnDice): string | undefined;
    /** Of the seat's next share. It grows with each one. */
    shareNumber?(state: State, seat: Seat): number;
    reveal?(state: State, address: FullAddress, seat: Seat, own: OwnDice): Reveal | undefined;
  };
}

export function notNow(event: DiceEvent): DiceRefusal {
  return { code: 'not-now', message: `The dice do not wait for "${event.type}" now.` };
}

export function commitRefusal(commitments: BySeat<string | null>, seat: Seat): DiceRefusal | undefined {
  if (commitments[seat] === null) return undefined;
  return { code: 'already-committed', message: `A player commits once a game, and ${seat} already has.` };
}

export function mismatch(what: string, committed: string | null, actual: string): DiceRefusal | undefined {
  if (committed === actual) return undefined;
  const message = `${what} does not match its commitment.`;
  return { code: 'commitment-mismatch', message, expected: committed ?? 'no commitment', actual };
}
