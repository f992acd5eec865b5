import {
  makeSide,
  type Obstacle,
  type Position,
  rulesOf,
  type Step,
  type Throw,
  type Variant,
  type WinValue,
} from '../../game/rules/index.js';
import type { ShownCube } from '../board/board.js';
import type { helpText } from './text.js';

type Key = keyof typeof helpText.en;
type NameIn<Of> = Of extends `${infer Name}-title` ? Name : never;

/** A rule, with a position that shows it to White. A test holds every one to the real rules. */
export interface Lesson {
  readonly name: NameIn<Key>;
  readonly position: Position;
  readonly showsRoute?: true;
  readonly roll?: Throw;
  /** A whole legal turn. */
  readonly play?: readonly Step[];
  /** Steps of which the last is not allowed, and why. */
  readonly refused?: { readonly steps: readonly Step[]; readonly obstacle: Obstacle };
  readonly worth?: WinValue;
  readonly cube?: ShownCube;
}

type Checkers = Parameters<typeof makeSide>[0];

function at(own: Checkers, opp: Checkers): Position {
  return { own: makeSide(own), opp: makeSide(opp) };
}

function startOf(variant: Variant): Position {
  const { start } = rulesOf(variant);
  return { own: start, opp: start };
}

const OPENING = { 24: 2, 13: 5, 8: 3, 6: 5 };
const AT_HOME = { 6: 5, 5: 4, 4: 3, 3: 3 };
const WON = at({ 0: 15 }, { 9: 1, 8: 2, 6: 5, 5: 4, 4: 3 });

const BEARING_OFF: Lesson = {
  name: 'off',
  position: at({ 5: 5, 4: 4, 3: 2, 2: 2, 1: 2 }, AT_HOME),
  roll: [6, 3],
  play: [
    [5, 0],
    [3, 0],
  ],
};

const CUBE: Lesson = {
  name: 'cube',
  position: at({ 0: 4, 4: 3, 3: 3, 2: 3, 1: 2 }, AT_HOME),
  cube: { value: 1, owner: null, offeredTo: 'black' },
};

export const LESSONS: Record<Variant, readonly Lesson[]> = {
  backgammon: [
    { name: 'setup', position: startOf('backgammon') },
    { name: 'route', position: startOf('backgammon'), showsRoute: true },
    {
      name: 'move',
      position: startOf('backgammon'),
      roll: [5, 3],
      play: [
        [13, 8],
        [24, 21],
      ],
    },
    {
      name: 'closed',
      position: startOf('backgammon'),
      roll: [5, 3],
      refused: { steps: [[24, 19]], obstacle: 'point-closed' },
    },
    {
      name: 'hit',
      position: at(OPENING, { 24: 1, 18: 1, 13: 5, 8: 3, 6: 5 }),
      roll: [6, 1],
      play: [
        [13, 7],
        [8, 7],
      ],
    },
    {
      name: 'bar',
      position: at({ 25: 1, 24: 1, 13: 5, 8: 3, 6: 5 }, OPENING),
      roll: [6, 3],
      play: [
        [25, 22],
        [13, 7],
      ],
      refused: { steps: [[25, 19]], obstacle: 'point-closed' },
    },
    BEARING_OFF,
    { name: 'gammon', position: WON, worth: 2 },
    CUBE,
  ],
  'long-nardy': [
    { name: 'nardySetup', position: startOf('long-nardy') },
    { name: 'nardyRoute', position: startOf('long-nardy'), showsRoute: true },
    {
      name: 'nardyMove',
      position: at({ 24: 14, 18: 1 }, { 24: 14, 16: 1 }),
      roll: [5, 3],
      play: [
        [24, 19],
        [18, 15],
      ],
    },
    {
      name: 'head',
      position: startOf('long-nardy'),
      roll: [5, 3],
      play: [
        [24, 19],
        [19, 16],
      ],
      refused: {
        steps: [
          [24, 19],
          [24, 21],
        ],
        obstacle: 'head-limit',
      },
    },
    {
      name: 'nardyClosed',
      position: at({ 24: 14, 10: 1 }, { 24: 13, 19: 1, 16: 1 }),
      roll: [6, 2],
      refused: { steps: [[10, 4]], obstacle: 'point-closed' },
    },
    {
      name: 'block',
      position: at({ 24: 10, 23: 1, 22: 1, 21: 1, 20: 1, 15: 1 }, { 24: 11, 19: 2, 16: 1, 14: 1 }),
      roll: [5, 2],
      refused: { steps: [[24, 19]], obstacle: 'full-block' },
    },
    BEARING_OFF,
    { name: 'mars', position: WON, worth: 2 },
    CUBE,
  ],
};
