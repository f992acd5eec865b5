import type { Position, Side, Step, Throw } from './position.js';

export const VARIANTS = ['backgammon', 'long-nardy'] as const;
export type Variant = (typeof VARIANTS)[number];

/** What a win is worth before the cube: single (oin), gammon (mars), backgammon. */
export type WinValue = 1 | 2 | 3;

/** Why a step, or a whole play, is not allowed. */
export const OBSTACLES = {
  'no-checker': 'there is no checker of yours on that point',
  'no-such-die': 'no unplayed die moves a checker that far',
  'bar-first': 'a checker on the bar must enter first',
  'point-closed': 'the opponent holds the landing point',
  'not-all-home': 'bearing off needs every checker at home',
  'higher-checker': 'a die bears off from a lower point only when no checker stands higher',
  'head-limit': 'no more checkers may leave the head this turn',
  'full-block': 'six points in a row may not shut in every opposing checker',
  'dice-unplayed': 'as many dice as possible must be played',
  'higher-die': 'when only one die can be played, it must be the higher',
} as const;
export type Obstacle = keyof typeof OBSTACLES;

/** All that differs between the two games. */
export interface VariantRules {
  readonly start: Side;
  /** Whether the starter plays the dice of the draw, or rolls afresh. */
  readonly opening: 'draw' | 'roll';
  readonly cubeByDefault: boolean;
  readonly highestWin: WinValue;
  /** The other side's number for one of my points, and the other way round. */
  opposite(point: number): number;
  /** Why this variant forbids a step, given the steps already made this turn. */
  obstacle(position: Position, step: Step, roll: Throw, made: readonly Step[]): Obstacle | undefined;
  move(position: Position, step: Step): Position;
  winValue(loser: Side): WinValue;
}
