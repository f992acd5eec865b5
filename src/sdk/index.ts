// What the command line, the benchmarks and the tests play with. The public names are in `src/entry`.
export { LEVELS, type Level } from '../engine/bot/level.js';
export type { Ticket } from '../game/protocol/index.js';
export {
  createMatch,
  getArchive,
  getMatch,
  getMatchFile,
  getPublicKeys,
  getSite,
  joinMatch,
  listMatches,
  type MatchFile,
} from './api.js';
export { autoplay } from './autoplay.js';
export { computerStrategy } from './computer.js';
export { MatchClient } from './match-client.js';
export { mergeReceipts } from './merge-receipts.js';
export type { ClientOptions } from './options.js';
export { memoryStore } from './receipt-store.js';
export type { Strategy } from './strategy.js';
export * from './view.js';
