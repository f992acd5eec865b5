export type { Level } from '../engine/bot/level.js';
export type { Situation } from '../engine/bot/situation.js';
export type { MatchState, Table } from '../game/match/index.js';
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
  createMatch,
  getArchive,
  getMatch,
  getMatchFile,
  getPublicKeys,
  getSite,
  joinMatch,
  listMatches,
  type MatchFile,
} from '../sdk/api.js';
export { autoplay } from '../sdk/autoplay.js';
export { computerStrategy } from '../sdk/computer.js';
export { FairgammonError } from '../sdk/error.js';
export { MatchClient } from '../sdk/match-client.js';
export { mergeReceipts } from '../sdk/merge-receipts.js';
export type { ClientOptions } from '../sdk/options.js';
export { memoryStore, type ReceiptStore } from '../sdk/receipt-store.js';
export type { Strategy } from '../sdk/strategy.js';
export type { MatchView } from '../sdk/view.js';
