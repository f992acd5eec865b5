import { stringify } from 'safe-stable-stringify';
import { DOMAIN, sha256Hex } from '../dice/index.js';
import type { Violation } from '../match/index.js';
import type { ChainedEvent, MatchEvent } from '../protocol/index.js';

/** Stands for the hash before a match's first event. */
export const CHAIN_START = '0'.repeat(64);

/** An event's hash, and the JSON of the event with that hash, as it is stored and sent. */
export interface Link {
  readonly hash: string;
  readonly json: string;
}

/** Keys are sorted, so the hash survives any tool that reformats the JSON. */
export function linkTo(previousHash: string, event: Pick<MatchEvent, 'seq'>): Link {
  const unclosed = stringify(event).slice(0, -1);
  const hash = sha256Hex(`${DOMAIN}:event:${previousHash}:${unclosed}}`);
  return { hash, json: `${unclosed},"hash":"${hash}"}` };
}

export function linkViolation(
  previousHash: string,
  chained: Pick<ChainedEvent, 'seq' | 'hash'>,
): Violation | undefined {
  const { hash: actual, ...event } = chained;
  const { hash: expected } = linkTo(previousHash, event);
  if (expected === actual) return undefined;
  return { about: 'order', message: 'The event does not follow from the one before it.', expected, actual };
}
