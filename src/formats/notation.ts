import { BAR, hitsOf, OFF, type Position, type Step, type Variant } from '../game/rules/index.js';

export interface Landing {
  readonly place: number;
  readonly hits: boolean;
}

/** The whole way that one checker goes in a turn, or that several go together. */
export interface CheckerMove {
  readonly from: number;
  /** Where it ends, after any points on which it hits in passing. */
  readonly landings: readonly Landing[];
  readonly count: number;
}

export interface PlaceWords {
  readonly bar: string;
  readonly off: string;
}

const ENGLISH: PlaceWords = { bar: 'bar', off: 'off' };

/** Joins each step to the checker that it carries on, and keeps a point on the way only if it has a blot. */
function pathsOf(steps: readonly Step[], blots: ReadonlySet<number>): { from: number; stops: number[] }[] {
  const paths: { from: number; stops: number[] }[] = [];
  for (const [from, to] of steps.toSorted((a, b) => b[0] - a[0] || b[1] - a[1])) {
    const stops = paths.find((path) => path.stops.at(-1) === from)?.stops;
    if (stops && !blots.has(from)) stops.pop();
    if (stops) stops.push(to);
    else paths.push({ from, stops: [to] });
  }
  return paths;
}

/** A play as players think of it: by checker, the rearmost first, in whatever order its steps were made. */
export function checkerMovesOf(variant: Variant, position: Position, steps: readonly Step[]): CheckerMove[] {
  const hits = hitsOf(variant, position, steps);
  const blots = new Set(steps.filter((_, index) => hits[index]).map(([, to]) => to));
  const moves = new Map<string, CheckerMove>();
  for (const { from, stops } of pathsOf(steps, blots)) {
    const key = [from, ...stops].join();
    // Only the first checker to come to a blot hits it.
    const { landings, count } = moves.get(key) ?? {
      landings: stops.map((place) => ({ place, hits: blots.delete(place) })),
      count: 0,
    };
    moves.set(key, { from, landings, count: count + 1 });
  }
  return [...moves.values()];
}

export function makePlace(place: number, words: PlaceWords): string {
  return place === BAR ? words.bar : place === OFF ? words.off : String(place);
}

/** A play as players write it, such as `bar/22 13/7*` or `22/10(2)`. It is for people: no file holds it. */
export function makeNotation(
  variant: Variant,
  position: Position,
  steps: readonly Step[],
  words = ENGLISH,
): string {
  const written = checkerMovesOf(variant, position, steps).map(({ from, landings, count }) => {
    const way = landings.map(({ place, hits }) => `/${makePlace(place, words)}${hits ? '*' : ''}`);
    return `${makePlace(from, words)}${way.join('')}${count > 1 ? `(${count})` : ''}`;
  });
  return written.join(' ');
}
