import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { SEATS, type Throw } from '../rules/index.js';
import { sha256Hex } from './hash.js';
import { type DiceScheme, mismatch, NO_SOURCE, notNow } from './scheme.js';
import { throwFromByte } from './throw.js';

export interface SeededDice {
  readonly scheme: 'seeded';
  readonly fingerprint: string | null;
  readonly text: string;
  readonly drawCalled: boolean;
  /** The number of the next roll, from 1. */
  readonly n: number;
}

export function randomSeed(): Uint8Array {
  return randomBytes(32);
}

export function seededKey(seed: Uint8Array, text: string): Uint8Array {
  if (text === '') return seed;
  return hmac(sha256, seed, utf8ToBytes(text)).map((byte, index) => byte ^ (seed[index] ?? 0));
}

export function seededRoll(key: Uint8Array, n: number): Throw {
  for (let retry = 0; ; retry++) {
    const [byte = 0] = hmac(sha256, key, utf8ToBytes(`roll:${n}:${retry}`));
    const dice = throwFromByte(byte);
    if (dice) return dice;
  }
}

/** Offline play: every roll follows from one seed, whose fingerprint is shown first. */
export const seeded: DiceScheme<SeededDice> = {
  start: { scheme: 'seeded', fingerprint: null, text: '', drawCalled: false, n: 1 },
  drawnBy: ['white'],
  throwsByShares: false,
  hasSequences: false,
  locksSequences: false,
  isLoadable: false,
  isOnline: false,

  awaits({ fingerprint, drawCalled }) {
    if (fingerprint === null) return { for: 'seed', from: [] };
    return drawCalled ? undefined : { for: 'draw-call', from: SEATS };
  },

  refusal(state, event) {
    const isPlayers = event.type === 'text-set' || event.type === 'draw-called';
    return isPlayers && !state.drawCalled ? undefined : notNow(event);
  },

  evolve(state, event) {
    switch (event.type) {
      case 'seed-committed':
        return { ...state, fingerprint: event.fingerprint };
      case 'text-set':
        return { ...state, text: event.text };
      case 'draw-called':
        return { ...state, drawCalled: true };
      default:
        return state;
    }
  },

  secretMismatch: ({ fingerprint }, { seed }) => seed && mismatch('The seed', fingerprint, sha256Hex(seed)),
  knowsThrows: ({ seed }) => seed !== undefined,
  nextThrow: ({ text, n }, _roller, { seed }) => seed && seededRoll(seededKey(seed, text), n),
  afterThrow: (state) => ({ ...state, n: state.n + 1 }),
  hasThrowLeft: () => true,
  sourceOf: ({ n }) => ({ ...NO_SOURCE, n }),
};
