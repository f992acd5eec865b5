export { shouldAcceptResignation, shouldDouble, shouldTake } from './cube.js';
export { LEVELS, type Level } from './level.js';
export { choosePlay } from './play.js';
export type { Situation } from './situation.js';
