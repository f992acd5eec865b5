import { randomBytes } from '@noble/hashes/utils.js';
import type { Seat, Throw } from '../rules/index.js';
import { makeThrow, OUTCOMES, parseThrow, throwFromByte, throwOf } from './throw.js';

export const SEQUENCE_LENGTH = 1000;

/** A throw and the space after it. */
const THROW_WIDTH = 4;
const CODE_OF_ONE = '1'.charCodeAt(0);
const OUTCOME_TEXTS = Array.from({ length: OUTCOMES }, (_, outcome) => makeThrow(throwOf(outcome)));

/** Throws joined by single spaces. The very text that is committed to is also what is stored. */
export type Sequence = string;

export function makeSequence(throws: readonly Throw[]): Sequence {
  return throws.map(makeThrow).join(' ');
}

export function throwsOf(sequence: Sequence): Throw[] {
  return sequence.split(' ').flatMap((text) => {
    const dice = parseThrow(text);
    return dice ? [dice] : [];
  });
}

export function countThrows(sequence: Sequence): number {
  return Math.ceil(sequence.length / THROW_WIDTH);
}

/** From the place `first` to the place `last`, with both. */
export function throwsBetween(sequence: Sequence, first: number, last: number): Sequence {
  return sequence.slice((first - 1) * THROW_WIDTH, last * THROW_WIDTH - 1);
}

/** A player's line in a file of sequences. */
export function makeSequenceLine(seat: Seat, sequence: Sequence): string {
  return `Player${seat === 'white' ? 1 : 2} (${seat}):\t${sequence}\n`;
}

/** One byte a throw: a quarter of the text's size, for a server that holds thousands. */
export type PackedSequence = Uint8Array;

/** The text must be a full sequence. */
export function packSequence(sequence: Sequence): PackedSequence {
  const face = (index: number): number => sequence.charCodeAt(index) - CODE_OF_ONE;
  const packed = new Uint8Array(SEQUENCE_LENGTH);
  for (let index = 0; index < SEQUENCE_LENGTH; index++) {
    packed[index] = face(index * THROW_WIDTH) * 6 + face(index * THROW_WIDTH + 2);
  }
  return packed;
}

export function unpackSequence(packed: PackedSequence): Sequence {
  const texts: (string | undefined)[] = [];
  for (const outcome of packed) texts.push(OUTCOME_TEXTS[outcome]);
  return texts.join(' ');
}

/** Places count from 1. */
export function throwAt(sequence: Sequence | PackedSequence, place: number): Throw | undefined {
  if (typeof sequence !== 'string') {
    const outcome = sequence[place - 1];
    return outcome === undefined ? undefined : throwOf(outcome);
  }
  const start = (place - 1) * THROW_WIDTH;
  return parseThrow(sequence.slice(start, start + THROW_WIDTH - 1));
}

/** A full sequence from the platform's CSPRNG, after any throws that it is to begin with. */
export function randomSequence(beginning: readonly Throw[] = []): Sequence {
  const throws = [...beginning];
  while (throws.length < SEQUENCE_LENGTH) {
    for (const byte of randomBytes(SEQUENCE_LENGTH - throws.length)) {
      const dice = throwFromByte(byte);
      if (dice) throws.push(dice);
    }
  }
  return makeSequence(throws);
}

const FULL_SEQUENCE = new RegExp(`^[1-6]:[1-6](?: [1-6]:[1-6]){${SEQUENCE_LENGTH - 1}}$`);

/** What keeps a text from being a full sequence. */
export function sequenceFault(text: string): string | undefined {
  if (FULL_SEQUENCE.test(text)) return undefined;
  const throws = text.split(' ');
  const bad = throws.findIndex((item) => !parseThrow(item));
  return bad >= 0
    ? `throw ${bad + 1} is ${JSON.stringify(throws[bad]?.slice(0, 20))}, not two dice from 1 to 6 such as "5:4"`
    : `it has ${throws.length} throws, not ${SEQUENCE_LENGTH}`;
}
