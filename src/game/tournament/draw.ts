import { DOMAIN, sha256Hex } from '../dice/hash.js';
import type { Draw } from './events.js';

export interface Contribution {
  readonly entrant: number;
  readonly randomness: string;
}

export function commitmentTo(secret: string): string {
  return sha256Hex(`${DOMAIN}:draw-commitment:${secret}`);
}

/** Puts the entrants in the order of their lots. `closed` is by entrant, and holds those who have checked in. */
export function makeDraw(secret: string, closed: readonly Contribution[]): Required<Draw> {
  const list = closed.map(({ entrant, randomness }) => `${entrant}=${randomness}`).join(',');
  const seed = sha256Hex(`${DOMAIN}:draw:${secret}:${list}`);
  const order = closed
    .map(({ entrant }) => ({ entrant, lot: sha256Hex(`${DOMAIN}:lot:${seed}:${entrant}`) }))
    .sort((one, other) => (one.lot < other.lot ? -1 : 1))
    .map(({ entrant }) => entrant);
  return { secret, seed, order };
}

export function followsFrom({ secret, seed, order }: Draw, closed: readonly Contribution[]): boolean {
  const due = makeDraw(secret, closed);
  return order.join() === due.order.join() && (seed === undefined || seed === due.seed);
}
