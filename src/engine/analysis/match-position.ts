import type { Table } from '../../game/match/index.js';
import {
  applySteps,
  type BySeat,
  bySeat,
  positionKey,
  rulesOf,
  type Step,
  type Variant,
} from '../../game/rules/index.js';
import type { Situation } from '../bot/situation.js';
import { situationAt } from '../review/situation.js';

/** A board with all that bears on the decision there: what a position ID holds. */
export interface MatchPosition
  extends Pick<Table, 'variant' | 'sides' | 'turn' | 'roll' | 'cube' | 'crawford'> {
  /** The player on `turn` has doubled, and waits for the answer. `cube` is as it was before. */
  readonly isDoubled: boolean;
  /** 0 for a money game. */
  readonly length: number;
  readonly score: BySeat<number>;
  readonly jacoby: boolean;
}

/** The start of a money game, with White to roll. */
export function openingPosition(variant: Variant): MatchPosition {
  const { start, cubeByDefault } = rulesOf(variant);
  return {
    variant,
    sides: bySeat(() => start),
    turn: 'white',
    roll: null,
    isDoubled: false,
    cube: cubeByDefault ? { value: 1, owner: null } : null,
    length: 0,
    score: bySeat(() => 0),
    crawford: false,
    jacoby: false,
  };
}

export function tableAt(position: MatchPosition): Table {
  const { variant, sides, turn, roll, isDoubled, cube, length, score, crawford } = position;
  return {
    variant,
    phase: roll ? 'move' : isDoubled ? 'doubled' : 'roll',
    turn,
    sides,
    roll,
    // Any turn but the first, before which nobody may double.
    turnsPlayed: 1,
    cube,
    crawford,
    away: bySeat((seat) => (length > 0 ? length - score[seat] : Number.POSITIVE_INFINITY)),
    resignation: null,
    hasOffered: bySeat(() => false),
    result: null,
  };
}

/** As the player on turn sees it. */
export function situationOf(position: MatchPosition): Situation {
  return { ...situationAt(tableAt(position)), jacoby: position.jacoby };
}

/** Plays have the same key if they end alike, whatever the order of their steps. */
export function playKey(position: MatchPosition, steps: readonly Step[]): string {
  return positionKey(applySteps(position.variant, situationOf(position).position, steps));
}
