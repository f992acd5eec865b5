import { bytesToHex } from '@noble/hashes/utils.js';
import { type BySeat, bySeat, SEATS, type Seat, withSeat } from '../rules/index.js';
import { type ArchivedDice, startPlaces } from './archived.js';
import type { DiceEvent } from './events.js';
import { type ChainOwner, linksOf } from './links.js';
import { mixed } from './mixed.js';
import {
  type DiceContext,
  type DiceRefusal,
  type DiceScheme,
  mismatch,
  type OwnDice,
  type Wait,
} from './scheme.js';
import { chainEndOf, gameSecretOf, sequenceOf } from './sealed-secrets.js';
import { randomSeed } from './seeded.js';
import { countThrows, SEQUENCE_LENGTH, type Sequence, throwsBetween } from './sequence.js';

export interface SealedDice extends ArchivedDice {
  readonly scheme: 'sealed';
  /** With the seat's key, a salt gives the player's other device the same dice. */
  readonly salts: BySeat<string | null>;
  /** The hash of each player's locked file. */
  readonly files: BySeat<string | null>;
  /** Each sequence from its first place, as far as its owner has opened it. */
  readonly opened: BySeat<Sequence>;
  /** What each player's next opening must hash back to. */
  readonly links: BySeat<string | null>;
  /** Whether the openings so far hold a round of the draw that is no tie. */
  readonly isDrawOpen: boolean;
}

type Revealed = Extract<DiceEvent, { type: 'revealed' }>;

const NONE = bySeat(() => null);

/** The first and last place of a seat's next opening. The game's first also gives what the offsets skip. */
function duePlaces({ opened, offsets }: SealedDice, seat: Seat): [first: number, last: number] {
  const first = countThrows(opened[seat]) + 1;
  return [first, Math.max(first, startPlaces(offsets)[seat])];
}

/** For how many of the game's throws each seat has opened its half. */
function halvesOpened(state: SealedDice): BySeat<number> {
  const starts = startPlaces(state.offsets);
  return bySeat((seat) => duePlaces(state, seat)[1] - starts[seat]);
}

/**
 * Who must open now, with no choice in it: the opponent of one who has rolled, or the roller of a throw of the draw.
 * Nothing is decided between the freeze and the draw, so the whole draw is opened while the game counts down.
 */
function openerOf(state: SealedDice): Seat | undefined {
  const { white, black } = halvesOpened(state);
  if (white !== black) return white < black ? 'white' : 'black';
  const hasPlaceLeft = SEATS.every((seat) => duePlaces(state, seat)[1] <= SEQUENCE_LENGTH);
  return state.isDrawOpen || !hasPlaceLeft ? undefined : SEATS[white % SEATS.length];
}

/** Whether the last opening completes a round of the draw, and the first dice of its two throws differ. */
function decidesDraw(state: SealedDice): boolean {
  const { white, black } = halvesOpened(state);
  if (white !== black || white % SEATS.length !== 0) return false;
  const firstDie = (back: number): number | undefined => {
    const places = bySeat((seat) => countThrows(state.opened[seat]) - back);
    return mixed.nextThrow({ ...state, places }, 'white', { sequences: state.opened })?.[0];
  };
  return firstDie(1) !== firstDie(0);
}

function awaits(state: SealedDice): Wait | undefined {
  if (!state.places) return mixed.awaits(state);
  const opener = openerOf(state);
  if (opener) return { for: 'share', from: [opener] };
  return countThrows(state.opened.white) >= state.places.white ? { for: 'throw', from: [] } : undefined;
}

function afterOpening(state: SealedDice, { seat, throws = '', next }: Revealed): SealedDice {
  const before = state.opened[seat];
  const opened = withSeat(state.opened, seat, before ? `${before} ${throws}` : throws);
  const after = { ...state, opened, links: withSeat(state.links, seat, next) };
  return state.isDrawOpen ? after : { ...after, isDrawOpen: decidesDraw(after) };
}

function openingRefusal(
  state: SealedDice,
  { seat, throws, next }: Revealed,
  { id, game, roller }: DiceContext,
): DiceRefusal | undefined {
  const wait = awaits(state);
  if (seat !== (wait ? wait.for === 'share' && wait.from[0] : roller))
    return { code: 'not-now', message: `No opening is due from ${seat} now.` };
  const [first, last] = duePlaces(state, seat);
  const what = `The opening of ${first === last ? `place ${last}` : `places ${first} to ${last}`} by ${seat}`;
  if (throws === undefined || countThrows(throws) !== last - first + 1)
    return { code: 'commitment-mismatch', message: `${what} must give just those "throws".` };
  const [link = ''] = linksOf({ id, game, seat }, { throws, next }, first);
  return mismatch(what, state.links[seat], link);
}

/** A chain takes a thousand hashes, which is too many for every roll. */
const chains = new WeakMap<OwnDice, { readonly of: string; readonly links: readonly string[] }>();

function ownLinks(owner: ChainOwner, own: OwnDice): readonly string[] {
  const { sequence, secret } = own;
  if (!sequence || !secret) return [];
  const of = [owner.id, owner.game, owner.seat, secret, sequence].join();
  const known = chains.get(own);
  if (known?.of === of) return known.links;
  const links = linksOf(owner, { throws: sequence, next: chainEndOf(secret) });
  chains.set(own, { of, links });
  return links;
}

/** The throws of `mixed`, from sequences that the server gets locked and learns one throw at a time. */
export const sealed: DiceScheme<SealedDice> = {
  ...mixed,
  start: {
    ...mixed.start,
    scheme: 'sealed',
    salts: NONE,
    files: NONE,
    opened: bySeat(() => ''),
    links: NONE,
    isDrawOpen: false,
  },
  throwsByShares: true,
  locksSequences: true,
  awaits,

  refusal(state, event, context) {
    if (event.type === 'revealed') return openingRefusal(state, event, context);
    const lacksFile = event.type === 'uploaded' && event.sha256 === undefined;
    return (
      mixed.refusal(state, event, context) ??
      (lacksFile
        ? { code: 'bad-sequence', message: 'Sealed dice are uploaded as a locked "file".' }
        : undefined)
    );
  },

  evolve(previous, event) {
    if (event.type === 'revealed') return afterOpening(previous, event);
    const state = { ...previous, ...mixed.evolve(previous, event), scheme: previous.scheme };
    switch (event.type) {
      case 'committed':
        return {
          ...state,
          salts: withSeat(state.salts, event.seat, event.salt ?? null),
          links: withSeat(state.links, event.seat, event.commitment),
        };
      case 'uploaded':
        return { ...state, files: withSeat(state.files, event.seat, event.sha256 ?? null) };
      default:
        return state;
    }
  },

  // Openings are checked as they come, and a file that differs from them changes no throw.
  secretMismatch: () => undefined,
  knowsThrows: () => true,

  // A log has no openings, and is checked against the players' files.
  nextThrow: (state, roller, { sequences }) =>
    mixed.nextThrow(state, roller, { sequences: state.opened.white ? state.opened : (sequences ?? {}) }),
  afterThrow: (state, roller) => ({ ...state, places: mixed.afterThrow(state, roller).places }),

  player: {
    newDice({ address, seat, seatKey, sequence }, state) {
      const salt = state.salts[seat] ?? bytesToHex(randomSeed());
      const secret = gameSecretOf(seatKey, { ...address, seat }, salt);
      return { sequence: sequence ?? sequenceOf(secret), secret, salt };
    },
    commitment: (address, seat, own) => ownLinks({ ...address, seat }, own)[0],
    shareNumber: (state, seat) => duePlaces(state, seat)[1],
    reveal(state, address, seat, own) {
      const [first, last] = duePlaces(state, seat);
      const next = ownLinks({ ...address, seat }, own)[last];
      return own.sequence && next ? { throws: throwsBetween(own.sequence, first, last), next } : undefined;
    },
  },
};
