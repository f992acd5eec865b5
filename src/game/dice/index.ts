export { type ArchivedDice, startPlaces } from './archived.js';
export * from './commitment.js';
export { type DiceEvent, isDiceEvent, MAX_OFFSET, MAX_SEED_TEXT } from './events.js';
export * from './hash.js';
export * from './links.js';
export { liveThrow, shareOf } from './live.js';
export { mixThrows } from './mixed.js';
export {
  NO_SOURCE,
  ONLINE_SCHEMES,
  type OnlineScheme,
  type OwnDice,
  SCHEMES,
  type SchemeName,
  type Secrets,
  type ThrowSource,
  usualScheme,
  type Wait,
} from './scheme.js';
export * from './scheme-of.js';
export * from './sealed-secrets.js';
export { randomSeed, type SeededDice, seededKey, seededRoll } from './seeded.js';
export * from './sequence.js';
export * from './throw.js';
