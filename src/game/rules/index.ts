export { HEAD, shutsInAll } from './long-nardy.js';
export { applySteps, hitsOf, legalPlays, type Play, playObstacle } from './plays.js';
export * from './position.js';
export * from './rules-of.js';
export * from './seat.js';
export { beginTurn, nextSteps, type StepOption, type Turn, whyNot } from './turn.js';
export * from './variant.js';
