import fc from 'fast-check';
import {
  CHECKERS,
  flip,
  hasBorneOffAll,
  legalPlays,
  makeSide,
  startPosition,
  VARIANTS,
} from '../../../src/game/rules/index.js';

/** Whatever is not on the board has been borne off. */
export function side(points) {
  const onBoard = Object.values(points).reduce((sum, checkers) => sum + checkers, 0);
  return makeSide({ 0: CHECKERS - onBoard, ...points });
}

export function at(own, opp) {
  return { own: side(own), opp: side(opp) };
}

/** Early in a long backgammon match, unless told otherwise. */
export function situation(changes = {}) {
  const variant = changes.variant ?? 'backgammon';
  const cube = { value: 1, owner: null };
  return {
    variant,
    position: startPosition(variant),
    cube,
    away: { own: 15, opp: 15 },
    crawford: false,
    ...changes,
  };
}

const die = fc.integer({ min: 1, max: 6 });
export const anyRoll = fc.tuple(die, die);
const away = fc.integer({ min: 1, max: 25 });

/** An unfinished game reached by random plays, at any score. */
export const anySituation = fc
  .record({
    variant: fc.constantFrom(...VARIANTS),
    turns: fc.array(fc.tuple(anyRoll, fc.nat()), { maxLength: 130, size: 'max' }),
    away: fc.record({ own: away, opp: away }),
    cube: fc.constantFrom(
      null,
      { value: 1, owner: null },
      { value: 2, owner: 'own' },
      { value: 8, owner: 'opp' },
    ),
  })
  .map(({ variant, turns, away, cube }) => {
    let position = startPosition(variant);
    for (const [roll, pick] of turns) {
      const plays = legalPlays(variant, position, roll);
      const result = plays[pick % plays.length]?.result ?? position;
      if (hasBorneOffAll(result.own)) break;
      position = flip(result);
    }
    return { variant, position, away, cube, crawford: false };
  });
