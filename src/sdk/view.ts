import type { MatchState } from '../game/match/index.js';
import type { ChainedEvent, Note } from '../game/protocol/index.js';
import type { Alarm } from '../game/record/receipt.js';
import type { Seat } from '../game/rules/index.js';
import type { ConnectionStatus } from './connection.js';
import type { FairgammonError } from './error.js';
import type { LogStatus } from './log-check.js';

/** From this event on a seat has another key. That another device took over is the server's word. */
export interface KeyChange {
  readonly seq: number;
  readonly seat: Seat;
}

/** All that a client knows of its match. Every change makes a new object. */
export interface MatchView {
  /** Null for a spectator. */
  readonly seat: Seat | null;
  /** Checked up to its latest event, with deadlines already moved by any downtime since. */
  readonly state: MatchState;
  readonly events: readonly ChainedEvent[];
  readonly notes: readonly Note[];
  readonly connection: ConnectionStatus;
  /** The server's clock less this device's, in milliseconds. */
  readonly skew: number;
  /** The games whose shot archive is in the receipt. */
  readonly archives: readonly number[];
  /** The events in this seat's name that are not signed with this device's key: another device's, or forged. */
  readonly foreignActs: readonly number[];
  /** Also a first key of the opponent that is not the one in the invitation. */
  readonly keyChanges: readonly KeyChange[];
  /** The match has ended with no winner, and not by this player, after the server had seen some of their dice. */
  readonly wasCalledOff: boolean;
  /** Null until the match has ended and the site's public log has been checked, and where there is none. */
  readonly publicLog: LogStatus | null;
  /** Set when the server has contradicted itself. The client then plays no further. */
  readonly alarm: Alarm | null;
  /** Why the client cannot do its part for the dice, such as a secret that is on another device. */
  readonly problem: FairgammonError | null;
}

export function isConnected({ notes }: Pick<MatchView, 'notes'>, seat: Seat): boolean {
  const last = notes.findLast(
    (note) => (note.type === 'connected' || note.type === 'disconnected') && note.seat === seat,
  );
  return last?.type === 'connected';
}

/** The id of the rematch, once both have asked for it. The same tokens hold its seats, with colours swapped. */
export function rematchOf({ notes }: Pick<MatchView, 'notes'>): string | undefined {
  return notes.find((note) => note.type === 'rematch-created')?.id;
}
