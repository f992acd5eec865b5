export { LEVELS, type Level } from '../engine/bot/level.js';
export type { Situation } from '../engine/bot/situation.js';
export { actorOf, type MatchState, mayDouble, positionOf, type Table } from '../game/match/index.js';
export type {
  ChainedEvent,
  Command,
  CreateMatch,
  HostTicket,
  JoinMatch,
  MatchSummary,
  Note,
  Ticket,
} from '../game/protocol/index.js';
export type { AgreedTerms } from '../game/record/agreed-terms.js';
export type { Alarm, Receipt } from '../game/record/receipt.js';
export {
  type Credentials,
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
export { type AutoplayOptions, autoplay } from './autoplay.js';
export { computerStrategy } from './computer.js';
export type { ConnectionStatus } from './connection.js';
export { FairgammonError } from './error.js';
export type { LogStatus, LogTrouble } from './log-check.js';
export { MatchClient } from './match-client.js';
export { mergeReceipts } from './merge-receipts.js';
export type { ClientOptions } from './options.js';
export { memoryStore, type ReceiptStore } from './receipt-store.js';
export type { Strategy } from './strategy.js';
export * from './view.js';
