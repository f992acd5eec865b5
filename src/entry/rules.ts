export { applySteps, legalPlays, type Play, playObstacle } from '../game/rules/plays.js';
export { flip, type Position, pipCount, type Side, type Step, type Throw } from '../game/rules/position.js';
export { startPosition } from '../game/rules/rules-of.js';
export type { BySeat, Seat } from '../game/rules/seat.js';
export { beginTurn, nextSteps, type StepOption, type Turn, whyNot } from '../game/rules/turn.js';
export type { Obstacle, Variant, WinValue } from '../game/rules/variant.js';
