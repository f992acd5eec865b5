import {
  checkersOn,
  HOME_SIZE,
  OFF,
  type Play,
  type Position,
  rearmost,
  rulesOf,
  type Side,
  type Variant,
} from '../../game/rules/index.js';

function pointsUpTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}

/** Neither side can meet the other again, and one of them has only to bear off. */
export function isRunIn(variant: Variant, { own, opp }: Position): boolean {
  const { opposite } = rulesOf(variant);
  const isApart = pointsUpTo(rearmost(opp)).every((point) => opposite(point) > rearmost(own));
  return isApart && Math.min(rearmost(own), rearmost(opp)) <= HOME_SIZE;
}

/** Lower is better, and each figure outranks those after it. */
function burdenOf(side: Side): number[] {
  const outside = side.slice(HOME_SIZE + 1);
  return [
    outside.reduce((quarters, count, index) => quarters + count * Math.ceil((index + 1) / HOME_SIZE), 0),
    outside.reduce((pips, count, index) => pips + count * (index + 1), 0),
    -checkersOn(side, OFF),
    pointsUpTo(HOME_SIZE).reduce((crowding, point) => crowding + checkersOn(side, point) ** 2, 0),
  ];
}

/** A rule of thumb, and no engine, so that it is no help in an online match: come home, bear off, fill gaps. */
export function racePlay(plays: readonly Play[]): Play | undefined {
  const compare = (a: Play, b: Play): number => {
    const [first, second] = [burdenOf(a.result.own), burdenOf(b.result.own)];
    return first.map((figure, index) => figure - (second[index] ?? 0)).find(Boolean) ?? 0;
  };
  return plays.toSorted(compare)[0];
}
