import { type BySeat, bySeat, opponentOf, SEATS, withSeat } from '../rules/index.js';
import { commitmentTo, SEQUENCE_N } from './commitment.js';
import { commitRefusal, type DiceScheme, mismatch, notNow, type Wait } from './scheme.js';
import { randomSequence } from './sequence.js';

/** The public state of the schemes that throw from archived sequences. */
export interface ArchivedDice {
  readonly scheme: 'classic' | 'mixed' | 'sealed';
  readonly commitments: BySeat<string | null>;
  readonly uploaded: BySeat<boolean>;
  readonly archive: { readonly name: string; readonly sha256: string } | null;
  readonly offsets: BySeat<number>;
  readonly ready: BySeat<boolean>;
  /** The place of each sequence's next throw. Null until the offsets freeze. */
  readonly places: BySeat<number> | null;
}

const NEITHER = bySeat(() => false);

export function startPlaces(offsets: BySeat<number>): BySeat<number> {
  return bySeat((seat) => (offsets[seat] - 1) * 2 + offsets[opponentOf(seat)]);
}

function awaits(state: ArchivedDice): Wait | undefined {
  if (state.places) return undefined;
  if (state.archive)
    return { for: 'offsets', from: SEATS.filter((seat) => !state.ready[seat]), offsets: state.offsets };
  const uncommitted = SEATS.filter((seat) => state.commitments[seat] === null);
  if (uncommitted.length > 0) return { for: 'commitment', from: uncommitted };
  const missing = SEATS.filter((seat) => !state.uploaded[seat]);
  return { for: missing.length > 0 ? 'upload' : 'archive', from: missing };
}

type Setup = Omit<
  DiceScheme<ArchivedDice>,
  'isLoadable' | 'nextThrow' | 'afterThrow' | 'hasThrowLeft' | 'sourceOf'
>;

/** Commit, upload, archive, offsets: all that `classic` and `mixed` do alike. */
export function archivedSetup(scheme: ArchivedDice['scheme']): Setup {
  return {
    start: {
      scheme,
      commitments: bySeat(() => null),
      uploaded: NEITHER,
      archive: null,
      offsets: bySeat(() => 1),
      ready: NEITHER,
      places: null,
    },
    drawnBy: SEATS,
    throwsByShares: false,
    hasSequences: true,
    locksSequences: false,
    isOnline: true,
    awaits,
    knowsThrows: ({ sequences, packed }) => SEATS.every((seat) => (sequences ?? packed)?.[seat]),

    player: {
      newDice: ({ sequence = randomSequence() }) => ({ sequence }),
      commitment: (address, seat, { sequence }) =>
        sequence && commitmentTo(address, seat, SEQUENCE_N, sequence),
    },

    refusal(state, event) {
      const wait = awaits(state);
      switch (event.type) {
        case 'committed':
          return commitRefusal(state.commitments, event.seat);
        case 'uploaded':
          return wait?.for === 'upload' && wait.from.includes(event.seat) ? undefined : notNow(event);
        case 'offset-picked':
        case 'ready': {
          if (state.places)
            return { code: 'offsets-frozen', message: 'The offsets of this game are frozen.' };
          if (wait?.for !== 'offsets') return notNow(event);
          if (event.type === 'offset-picked') return undefined;
          if (SEATS.every((seat) => event.offsets[seat] === state.offsets[seat])) return undefined;
          const { white, black } = state.offsets;
          return { code: 'offsets-changed', message: `The offsets are now white ${white}, black ${black}.` };
        }
        default:
          return notNow(event);
      }
    },

    evolve(state, event) {
      switch (event.type) {
        case 'committed':
          return { ...state, commitments: withSeat(state.commitments, event.seat, event.commitment) };
        case 'uploaded':
          return { ...state, uploaded: withSeat(state.uploaded, event.seat, true) };
        case 'archive-sealed':
          return { ...state, archive: { name: event.name, sha256: event.sha256 } };
        case 'offset-picked':
          if (event.offset === state.offsets[event.seat]) return state;
          return { ...state, offsets: withSeat(state.offsets, event.seat, event.offset), ready: NEITHER };
        case 'ready':
          return { ...state, ready: withSeat(state.ready, event.seat, true) };
        case 'offsets-frozen':
          return {
            ...state,
            offsets: bySeat((seat) => event.offsets[seat]),
            places: startPlaces(event.offsets),
          };
        default:
          return state;
      }
    },

    secretMismatch(state, { sequences }, address) {
      for (const seat of SEATS) {
        const sequence = sequences?.[seat];
        if (sequence === undefined) continue;
        const actual = commitmentTo(address, seat, SEQUENCE_N, sequence);
        const refusal = mismatch(`The sequence of ${seat}`, state.commitments[seat], actual);
        if (refusal) return refusal;
      }
      return undefined;
    },
  };
}
