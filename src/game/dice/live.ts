import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { type BySeat, bySeat, SEATS, type Throw, withSeat } from '../rules/index.js';
import { commitmentTo } from './commitment.js';
import { DOMAIN } from './hash.js';
import { commitRefusal, type DiceScheme, mismatch, NO_SOURCE, notNow, type Wait } from './scheme.js';
import { randomSeed, seededRoll } from './seeded.js';

export interface LiveDice {
  readonly scheme: 'live';
  /** The number of the next throw, from 1. */
  readonly n: number;
  /** Each player's commitment to the share that they have yet to reveal. */
  readonly commitments: BySeat<string | null>;
  /** The shares of throw `n` that are out. */
  readonly shares: BySeat<string | null>;
}

const NONE = bySeat(() => null);

/** A player's share `n`, from the secret that they keep for the game. Both are hex. */
export function shareOf(secret: string, n: number): string {
  return bytesToHex(hmac(sha256, hexToBytes(secret), utf8ToBytes(`${DOMAIN}:share:${n}`)));
}

export function liveThrow(shares: BySeat<string>, n: number): Throw {
  return seededRoll(sha256(hexToBytes(shares.white + shares.black)), n);
}

function awaits({ commitments, shares }: LiveDice): Wait | undefined {
  const uncommitted = SEATS.filter((seat) => commitments[seat] === null);
  if (uncommitted.length > 0) return { for: 'commitment', from: uncommitted };
  const owing = SEATS.filter((seat) => shares[seat] === null);
  if (owing.length === SEATS.length) return undefined;
  return { for: owing.length > 0 ? 'share' : 'throw', from: owing };
}

/** Each throw is made from two shares, each committed before the other was seen. */
export const live: DiceScheme<LiveDice> = {
  start: { scheme: 'live', n: 1, commitments: NONE, shares: NONE },
  drawnBy: ['white'],
  throwsByShares: true,
  hasSequences: false,
  locksSequences: false,
  isLoadable: false,
  isOnline: true,
  awaits,

  refusal(state, event, context) {
    if (event.type === 'committed') return commitRefusal(state.commitments, event.seat);
    if (event.type !== 'revealed') return notNow(event);
    const revealer = context.roller && (awaits(state)?.from[0] ?? context.roller);
    if (event.seat !== revealer)
      return { code: 'not-now', message: `No share is due from ${event.seat} now.` };
    if (event.share === undefined) return { code: 'commitment-mismatch', message: 'The "share" is missing.' };
    const actual = commitmentTo(context, event.seat, state.n, event.share);
    return mismatch(`Share ${state.n} of ${event.seat}`, state.commitments[event.seat], actual);
  },

  evolve(state, event) {
    switch (event.type) {
      case 'committed':
        return { ...state, commitments: withSeat(state.commitments, event.seat, event.commitment) };
      case 'revealed':
        return {
          ...state,
          commitments: withSeat(state.commitments, event.seat, event.next),
          shares: withSeat(state.shares, event.seat, event.share ?? null),
        };
      default:
        return state;
    }
  },

  // Shares are checked as they are revealed, and no secret is left over.
  secretMismatch: () => undefined,
  knowsThrows: () => true,
  nextThrow: ({ shares: { white, black }, n }) =>
    white && black ? liveThrow({ white, black }, n) : undefined,
  afterThrow: (state) => ({ ...state, n: state.n + 1, shares: NONE }),
  hasThrowLeft: () => true,
  sourceOf: ({ n, shares }) => ({ ...NO_SOURCE, n, shares }),

  player: {
    newDice: () => ({ secret: bytesToHex(randomSeed()) }),
    commitment: (address, seat, { secret }) => secret && commitmentTo(address, seat, 1, shareOf(secret, 1)),
    shareNumber: ({ n }) => n,
    reveal({ n }, address, seat, { secret }) {
      if (!secret) return undefined;
      return { share: shareOf(secret, n), next: commitmentTo(address, seat, n + 1, shareOf(secret, n + 1)) };
    },
  },
};
