import type { Terms } from './events.js';
import type { Entrant, Tournament } from './state.js';

type Rated = Pick<Entrant, 'number' | 'rating'>;

/**
 * The seeds among these players, best first: those whom the organiser has named, or else the highest rated.
 * Of two with the same rating, the lower entrant number goes first.
 */
export function seedsAmong(players: readonly Rated[], named: readonly number[], terms: Terms): number[] {
  if (named.length > 0) return named.filter((seed) => players.some(({ number }) => number === seed));
  return players
    .flatMap(({ number, rating }) => (rating === undefined ? [] : { number, rating }))
    .sort((one, other) => other.rating - one.rating || one.number - other.number)
    .slice(0, terms.seedsByRating ?? 0)
    .map(({ number }) => number);
}

/** The seeds of a draw among these. */
export function seedsFor(state: Tournament, closed: readonly { readonly entrant: number }[]): number[] {
  const players = closed.flatMap(({ entrant }) => state.entrants[entrant - 1] ?? []);
  return seedsAmong(players, state.named.order, state.terms);
}
