// The hash chain of a sealed sequence. It is built from the end, so each link gives away nothing of the next.
import type { Seat } from '../rules/index.js';
import { DOMAIN, sha256Hex } from './hash.js';
import type { Sequence } from './sequence.js';

/** Ties a chain to one seat of one game, so that it is worthless in any other. */
export interface ChainOwner {
  /** The match's id. */
  readonly id: string;
  readonly game: number;
  readonly seat: Seat;
}

/** Some throws of a sequence, and the link after the last of them. */
export interface Opening {
  readonly throws: Sequence;
  readonly next: string;
}

/**
 * The link of each of these throws, which begin at `place`, and then `next` itself.
 * For a whole sequence and its secret end, the first of them is the commitment.
 */
export function linksOf({ id, game, seat }: ChainOwner, { throws, next }: Opening, place = 1): string[] {
  const links = [next];
  for (const [index, dice] of [...throws.split(' ').entries()].reverse())
    links.push(sha256Hex(`${DOMAIN}:link:${id}:${game}:${seat}:${place + index}:${dice}:${links.at(-1)}`));
  return links.reverse();
}
