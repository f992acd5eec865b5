import type { Throw } from '../rules/index.js';

export const OUTCOMES = 36;

/** Bytes from here up are discarded: 256 is no multiple of 36, so they would favour four throws. */
const FIRST_BIASED_BYTE = 252;

/** Outcomes count from 0, which is 1:1, to 35, which is 6:6. */
export function throwOf(outcome: number): Throw {
  return [Math.floor(outcome / 6) + 1, (outcome % 6) + 1];
}

export function throwFromByte(byte: number): Throw | undefined {
  return byte < FIRST_BIASED_BYTE ? throwOf(byte % OUTCOMES) : undefined;
}

export function makeThrow([first, second]: Throw): string {
  return `${first}:${second}`;
}

export function parseThrow(text: string): Throw | undefined {
  return /^[1-6]:[1-6]$/.test(text) ? [Number(text[0]), Number(text[2])] : undefined;
}

export function sameThrow(a: Throw, b: Throw): boolean {
  return a[0] === b[0] && a[1] === b[1];
}
