import type { ListedPlayer } from '../../../formats/name-list.js';

export const SEEDINGS = ['unseeded', 'byOrder', 'byRating'] as const;
export type Seeding = (typeof SEEDINGS)[number];

/**
 * The divisions that a list names, from the top. Numbers and single letters, as in "Division 2" and "B", give their own
 * order. Names such as "Premier" stand as the list first has them.
 */
export function divisionsIn(players: readonly ListedPlayer[]): string[] {
  const named = [...new Set(players.flatMap(({ division }) => division ?? []))];
  const isCounted = named.every((name) => /(^|\s)\p{L}$|\d$/u.test(name));
  return isCounted ? named.sort(new Intl.Collator('en', { numeric: true }).compare) : named;
}

/** Best first. Players with equal ratings keep the list's order, and one with neither rating nor division is no seed. */
export function seedOrder(players: readonly ListedPlayer[], seeding: Seeding): ListedPlayer[] {
  if (seeding === 'unseeded') return [];
  const divisions = divisionsIn(players);
  const divisionOf = ({ division }: ListedPlayer): number =>
    division ? divisions.indexOf(division) : divisions.length;
  const ratingOf = ({ rating = -1 }: ListedPlayer): number => (seeding === 'byRating' ? rating : 0);
  return players
    .filter((player) => player.division || ratingOf(player) >= 0)
    .sort((one, other) => divisionOf(one) - divisionOf(other) || ratingOf(other) - ratingOf(one));
}
