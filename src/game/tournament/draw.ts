import { DOMAIN, sha256Hex } from '../dice/hash.js';
import type { Draw } from './events.js';

export interface Contribution {
  readonly entrant: number;
  readonly randomness: string;
}

export function commitmentTo(secret: string): string {
  return sha256Hex(`${DOMAIN}:draw-commitment:${secret}`);
}

/**
 * Puts the seeds first, and the others in the order of their lots. `closed` is by entrant, and holds those who are in
 * the draw.
 */
export function makeDraw(
  secret: string,
  closed: readonly Contribution[],
  seeds: readonly number[] = [],
): Draw & { seed: string } {
  const list = closed.map(({ entrant, randomness }) => `${entrant}=${randomness}`).join(',');
  const isSeeded = seeds.length > 0;
  const seed = sha256Hex(`${DOMAIN}:draw:${secret}:${list}${isSeeded ? `:${seeds.join()}` : ''}`);
  const rest = closed
    .filter(({ entrant }) => !seeds.includes(entrant))
    .map(({ entrant }) => ({ entrant, lot: sha256Hex(`${DOMAIN}:lot:${seed}:${entrant}`) }))
    .sort((one, other) => (one.lot < other.lot ? -1 : 1))
    .map(({ entrant }) => entrant);
  return { secret, seed, ...(isSeeded && { seeds: [...seeds] }), order: [...seeds, ...rest], version: 3 };
}

export function followsFrom({ secret, seed, seeds, order }: Draw, closed: readonly Contribution[]): boolean {
  const due = makeDraw(secret, closed, seeds);
  return order.join() === due.order.join() && (seed === undefined || seed === due.seed);
}
