import { advance, type MatchState } from '../../../game/match/index.js';
import {
  type ChainedEvent,
  type MatchEvent,
  type Note,
  type RefusedError,
  refused,
} from '../../../game/protocol/index.js';
import { CHAIN_START } from '../../../game/record/chain.js';
import { type Signing, signingAfter } from '../../../game/record/signing.js';
import type { Seat } from '../../../game/rules/index.js';
import type { EntryRow } from '../store/change.js';
import type { ChatLine } from '../store/match-store.js';

/** Where a match's stored log ends. */
export interface Tip {
  readonly position: number;
  readonly hash: string;
}

export const EMPTY_TIP: Tip = { position: 0, hash: CHAIN_START };

/** The socket that took a seat last: its node, and the time and position of the note that it wrote. */
export interface Holder {
  readonly node: string;
  readonly at: number;
  readonly position: number;
  readonly hasLeft: boolean;
}

interface SeatBook {
  holder?: Holder;
  connections: number;
  /** In the current game. */
  offsetPicks: number;
  pauseWishes: number;
}

/** An event of a commit, with what follows from it. */
export interface Step {
  readonly event: MatchEvent;
  readonly state: MatchState;
  readonly hash: string;
}

/** All that may be read of a ledger. */
export interface LedgerView extends Tip {
  readonly state: MatchState;
  readonly signing: Signing | undefined;
  readonly notes: readonly Note[];
  readonly seats: Readonly<Record<Seat, Readonly<SeatBook>>>;
}

/** Notes that a later one of the same seat outdates. A player can make any number, so only the latest are kept. */
const PASSING_NOTES: readonly Note['type'][] = ['connected', 'disconnected', 'rematch-offered'];
const PASSING_NOTES_KEPT = 100;

/** What a room remembers of its stored log. It only ever learns what is already committed. */
export class Ledger implements LedgerView {
  position = EMPTY_TIP.position;
  hash = EMPTY_TIP.hash;
  signing: Signing | undefined;
  readonly notes: Note[] = [];
  readonly seats: Record<Seat, SeatBook> = {
    white: { connections: 0, offsetPicks: 0, pauseWishes: 0 },
    black: { connections: 0, offsetPicks: 0, pauseWishes: 0 },
  };
  readonly #commands = new Set<string>();
  #state: MatchState | undefined;

  get state(): MatchState {
    if (!this.#state) throw damaged(1);
    return this.#state;
  }

  hasDone(command: string): boolean {
    return this.#commands.has(command);
  }

  /** Takes in rows read from the database, up to one that is missing or cannot be read. */
  replay(rows: readonly EntryRow[]): void {
    for (const row of rows) {
      try {
        if (row.position !== this.position + 1) throw new RangeError('A row is missing.');
        if (row.seq !== null) {
          const event: ChainedEvent = JSON.parse(row.body);
          this.#takeEvent({ event, state: advance(this.#state, event), hash: event.hash });
        }
        this.#takeRow(row);
      } catch {
        throw damaged(this.position + 1);
      }
    }
  }

  /** Takes in rows that this node has just committed, whose effect it already knows. */
  append(rows: readonly EntryRow[], steps: readonly Step[]): void {
    for (const step of steps) this.#takeEvent(step);
    for (const row of rows) this.#takeRow(row);
  }

  /** Takes in the match's chat as it is now stored, and says whether a line that it knew has changed. */
  reviseChat(stored: readonly ChatLine[]): boolean {
    let [count, hasChanged] = [0, false];
    for (const [index, note] of this.notes.entries()) {
      if (note.type !== 'chat') continue;
      const line = stored[count++] ?? note;
      hasChanged ||= line.text !== note.text;
      this.notes[index] = line;
    }
    return hasChanged;
  }

  #takeEvent({ event, state, hash }: Step): void {
    this.signing = signingAfter(this.signing, event, hash);
    if (event.type === 'pause-wanted') this.seats[event.seat].pauseWishes++;
    if (event.type === 'offset-picked') this.seats[event.seat].offsetPicks++;
    if (event.type === 'game-opened') this.seats.white.offsetPicks = this.seats.black.offsetPicks = 0;
    this.#state = state;
    this.hash = hash;
  }

  #takeRow({ position, seq, body, command }: EntryRow): void {
    if (seq === null) this.#takeNote(JSON.parse(body), position);
    if (command !== null) this.#commands.add(command);
    this.position = position;
  }

  #takeNote(note: Note, position: number): void {
    this.notes.push(note);
    if (!('seat' in note) || !PASSING_NOTES.includes(note.type)) return;
    const book = this.seats[note.seat];
    if (note.type === 'connected') {
      book.holder = { node: note.node, at: note.at, position, hasLeft: false };
      book.connections++;
    }
    if (note.type === 'disconnected' && book.holder) book.holder = { ...book.holder, hasLeft: true };
    if (book.connections <= PASSING_NOTES_KEPT) return;
    const oldest = this.notes.findIndex(
      (old) => PASSING_NOTES.includes(old.type) && 'seat' in old && old.seat === note.seat,
    );
    this.notes.splice(oldest, 1);
  }
}

function damaged(position: number): RefusedError {
  const message = `The stored log of this match is damaged at entry ${position}, so nothing can be added to it.`;
  return refused('match-damaged', message);
}
