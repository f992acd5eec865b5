import { DOMAIN, sha256Hex } from '../../../dice/hash.js';

export interface Contribution {
  readonly entrant: number;
  readonly randomness: string;
}

export function commitmentTo(secret: string): string {
  return sha256Hex(`${DOMAIN}:draw-commitment:${secret}`);
}

/** The entrants in the order of their lots. `closed` is by entrant, and holds those who have checked in. */
export function drawOrder(secret: string, closed: readonly Contribution[]): number[] {
  const list = closed.map(({ entrant, randomness }) => `${entrant}=${randomness}`).join(',');
  const seed = sha256Hex(`${DOMAIN}:draw:${secret}:${list}`);
  return closed
    .map(({ entrant }) => ({ entrant, lot: sha256Hex(`${DOMAIN}:lot:${seed}:${entrant}`) }))
    .sort((one, other) => (one.lot < other.lot ? -1 : 1))
    .map(({ entrant }) => entrant);
}
