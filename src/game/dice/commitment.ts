import type { Seat } from '../rules/index.js';
import { DOMAIN, sha256Hex } from './hash.js';

/** Binds a commitment to one game, so that it is worthless in any other. */
export interface GameAddress {
  readonly match: number;
  readonly game: number;
}

/** The same, with the match's id, which sealed dice name in place of its number. */
export interface FullAddress extends GameAddress {
  readonly id: string;
}

/** A sequence is number 0; shares count from 1. */
export const SEQUENCE_N = 0;

export function commitmentTo({ match, game }: GameAddress, seat: Seat, n: number, payload: string): string {
  return sha256Hex(`${DOMAIN}:${match}:${game}:${seat}:${n}:${payload}`);
}
