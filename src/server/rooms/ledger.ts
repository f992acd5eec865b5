import { advance, type MatchState } from '../../match/index.js';
import type { ChainedEvent, Note } from '../../protocol/index.js';
import { CHAIN_START } from '../../record/chain.js';
import type { Seat } from '../../rules/index.js';
import type { EntryRow } from '../../store/matches/change.js';

/** Where a match's stored log ends. */
export interface Tip {
  readonly position: number;
  readonly hash: string;
}

export const EMPTY_TIP: Tip = { position: 0, hash: CHAIN_START };

/** The socket that holds a seat: its node, and the time and position of the note that it wrote. */
export interface Holder {
  readonly node: string;
  readonly at: number;
  readonly position: number;
}

/** What a room remembers of its stored log. It only ever learns what is already committed. */
export class Ledger implements Tip {
  position = EMPTY_TIP.position;
  hash = EMPTY_TIP.hash;
  chatLines = 0;
  hasRematch = false;
  readonly holders: Record<Seat, Holder | undefined> = { white: undefined, black: undefined };
  /** The position at which each seat was last taken, even if it has been left since. */
  readonly takenAt: Record<Seat, number> = { white: 0, black: 0 };
  readonly wantsRematch: Record<Seat, boolean> = { white: false, black: false };
  readonly #commands = new Set<string>();
  #state: MatchState | undefined;

  get state(): MatchState {
    if (!this.#state) throw new Error('The match has no stored events.');
    return this.#state;
  }

  get notes(): number {
    return this.position - this.state.seq;
  }

  hasDone(command: string): boolean {
    return this.#commands.has(command);
  }

  /** Takes in rows read from the database. */
  replay(rows: readonly EntryRow[]): void {
    for (const row of rows) {
      if (row.seq !== null) {
        const event: ChainedEvent = JSON.parse(row.body);
        this.#state = advance(this.#state, event);
        this.hash = event.hash;
      }
      this.#pass(row);
    }
  }

  /** Takes in rows that this node has just committed, whose effect it already knows. */
  append(rows: readonly EntryRow[], state: MatchState, hash: string): void {
    this.#state = state;
    this.hash = hash;
    for (const row of rows) this.#pass(row);
  }

  #pass({ position, seq, body, command }: EntryRow): void {
    this.position = position;
    if (command !== null) this.#commands.add(command);
    if (seq !== null) return;
    const note: Note = JSON.parse(body);
    if (note.type === 'chat') this.chatLines++;
    if (note.type === 'connected') {
      this.holders[note.seat] = { node: note.node, at: note.at, position };
      this.takenAt[note.seat] = position;
    }
    if (note.type === 'disconnected') this.holders[note.seat] = undefined;
    if (note.type === 'rematch-offered') this.wantsRematch[note.seat] = true;
    if (note.type === 'rematch-created') this.hasRematch = true;
  }
}
