import blossom from 'edmonds-blossom-fixed';
import { byEntrant, type Fixture, fixtureOf, isMatch } from './fixture.js';
import type { Tournament } from './state.js';

type Pair = [number, number | null];
type Met = ReadonlyMap<number, ReadonlySet<number>>;

export function swissFixtures(state: Tournament): Fixture[] {
  return state.rounds.flatMap((pairs, round) =>
    pairs.map((pair, table) => fixtureOf(state, 'R', round + 1, table, pair)),
  );
}

/** No more than a round robin would have. */
export function swissRounds({ terms }: Tournament, players: number): number {
  return Math.min(terms.rounds ?? Math.ceil(Math.log2(players)), players - 1 + (players % 2));
}

/** The fewest pairs who have met before, in any pairing of these players. */
function fewestRepeats(players: readonly number[], met: Met): number {
  // By Dirac's theorem, there is a pairing with none if each has met fewer than half.
  if (players.every((player) => (met.get(player)?.size ?? 0) < players.length / 2)) return 0;
  const edges = players.flatMap((one, from) =>
    players.flatMap((other, to): [number, number, number][] =>
      from < to && !met.get(one)?.has(other) ? [[from, to, 1]] : [],
    ),
  );
  return (players.length - blossom(edges, true).filter((partner) => partner >= 0).length) / 2;
}

/** The first of the candidates that costs least. */
function cheapest(candidates: readonly number[], cost: (candidate: number) => number, least = 0): number {
  let best = { candidate: 0, cost: Number.POSITIVE_INFINITY };
  for (const candidate of candidates) {
    const price = cost(candidate);
    if (price < best.cost) best = { candidate, cost: price };
    if (price <= least) break;
  }
  return best.candidate;
}

const without = (players: readonly number[], one: number): number[] =>
  players.filter((player) => player !== one);

/**
 * Whom the highest player would best meet, then next best, and so on. So that seeds do not meet at once, the upper
 * half of those who are level then meets the lower half.
 */
function preferences(others: readonly number[], level: number): number[] {
  const half = Math.max(0, Math.floor((level + 1) / 2) - 1);
  return [...others.slice(half, level), ...others.slice(0, half).reverse(), ...others.slice(level)];
}

/**
 * `ranked` is by points and then by the draw. The bye goes to the lowest of those who have had fewest points without
 * playing. Then the highest who is left gets an opponent. Either choice passes over one that would force more repeats.
 */
export function pairSwissRound(
  state: Tournament,
  ranked: readonly number[],
  earlier: readonly Fixture[],
): Pair[] {
  const met = new Map(ranked.map((player) => [player, new Set<number>()]));
  for (const { white, black } of earlier.filter((fixture) => isMatch(state, fixture))) {
    if (!white || !black) continue;
    met.get(white)?.add(black);
    met.get(black)?.add(white);
  }
  const fixturesFor = byEntrant(earlier);
  const winsOf = (player: number): Fixture[] => fixturesFor(player).filter(({ winner }) => winner === player);
  const points = new Map(ranked.map((player) => [player, winsOf(player).length]));
  let left = [...ranked];
  const byes: Pair[] = [];
  if (left.length % 2 === 1) {
    const byesOf = (player: number): number => winsOf(player).filter((won) => !isMatch(state, won)).length;
    const fewest = Math.min(...left.map(byesOf));
    const resting = cheapest(left.filter((player) => byesOf(player) === fewest).reverse(), (player) =>
      fewestRepeats(without(ranked, player), met),
    );
    byes.push([resting, null]);
    left = without(left, resting);
  }
  const pairs: Pair[] = [];
  for (let [top, ...rest] = left; top !== undefined; [top, ...rest] = left) {
    const [own, score, others] = [met.get(top), points.get(top), rest];
    const level = others.filter((other) => points.get(other) === score).length;
    const opponent = cheapest(
      state.drawn?.seeds ? preferences(others, level) : others,
      (other) => Number(own?.has(other)) + fewestRepeats(without(others, other), met),
      fewestRepeats(left, met),
    );
    pairs.push([top, opponent]);
    left = without(others, opponent);
  }
  return [...pairs, ...byes];
}
