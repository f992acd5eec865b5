export {
  addCounts,
  chanceOfStreak,
  countDice,
  type DiceCounts,
  NO_DICE,
  rollsPerStreak,
  streaksOf,
} from './counts.js';
export * from './improbability.js';
export * from './own-rolls.js';
export * from './statistics.js';
