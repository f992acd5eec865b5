import { evolveTable, newTable, positionOf, type Score, type Table } from '../../game/match/index.js';
import type { TableEvent } from '../../game/protocol/index.js';
import {
  type BySeat,
  type Position,
  positionKey,
  type Seat,
  type Side,
  type Step,
  type Throw,
  type Variant,
} from '../../game/rules/index.js';
import { phrase, valuesFor } from '../../verify/report/messages.js';
import { tableReason } from '../../verify/report/table-reason.js';
import { checkCount, REVIEW_LIMITS } from './limits.js';
import { type Place, ReviewError } from './review-error.js';

export type CubeAct = 'doubled' | 'took' | 'dropped' | 'beavered';

/** `before` is the table before the roll, or before the use of the cube. */
export type Act = { readonly seat: Seat; readonly before: Table } & (
  | {
      readonly type: 'played';
      readonly roll: Throw;
      readonly steps: readonly Step[];
      /** A play that broke the rules and stood, as the file has it. It has no `steps`. */
      readonly illegal?: string;
    }
  | { readonly type: CubeAct }
);

/** Where a game can be followed no further, and why. */
export interface Unread {
  readonly cause: 'illegal-move' | 'ambiguous-move' | 'missing-move' | 'unreadable-line' | 'after-the-end';
  /** Both count from 1. */
  readonly game: number;
  readonly line: number;
  /** What the file has there. */
  readonly text: string;
}

export interface GameTranscript {
  /** Before the game. */
  readonly score: BySeat<number>;
  readonly acts: readonly Act[];
  /** Null for a game that was not finished. */
  readonly winner: Seat | null;
  readonly points: number;
  /** Whether it was given up, and not decided on the board or by a pass. */
  readonly isResigned?: boolean;
  /** A last roll that was seen, and never played. */
  readonly lastRoll?: { readonly seat: Seat; readonly before: Table; readonly roll: Throw };
}

/** A match from any source, with every act held against the rules. */
export interface Transcript {
  readonly source: 'mat' | 'sgf' | 'record' | 'log' | 'journal';
  readonly variant: Variant;
  /** 0 for a money session. */
  readonly length: number;
  readonly jacoby: boolean;
  readonly names: BySeat<string>;
  readonly games: readonly GameTranscript[];
  /** One for each game whose plays are known only in part. */
  readonly unread?: readonly Unread[];
  /** The player who lost the match by giving it up, or on time. */
  readonly forfeited?: Seat;
}

/** The `length` of a `Score` for a session that has no end. */
export const ENDLESS = Number.POSITIVE_INFINITY;

/** Writes down one game, and refuses what the rules do not allow. */
export class GameRecorder {
  readonly acts: Act[] = [];
  table: Table;
  /** The line being read, for error messages. */
  line: number | undefined;
  #lastRoll: GameTranscript['lastRoll'];

  constructor(
    readonly game: number,
    variant: Variant,
    withCube: boolean,
    readonly score: Score,
  ) {
    this.table = newTable(variant, withCube, score);
    if (Math.min(this.table.away.white, this.table.away.black) <= 0) {
      throw new ReviewError('malformed', phrase('after-the-end'), { game });
    }
  }

  get place(): Place {
    return { game: this.game, line: this.line };
  }

  /** The table at which `seat` is about to act. Whoever acts first has won the draw. */
  tableFor(seat: Seat): Table {
    return this.table.phase === 'draw' ? { ...this.table, phase: 'roll', turn: seat } : this.table;
  }

  /** `written` is the act as the source has it. */
  play(seat: Seat, roll: Throw, steps: readonly Step[], written: string): void {
    const before = this.tableFor(seat);
    const thrown = this.#after(before, { type: 'thrown', seat, dice: roll }, written);
    this.table = this.#after(thrown, { type: 'played', seat, steps }, written);
    this.acts.push({ type: 'played', seat, before, roll, steps });
  }

  /** Goes on from the position that an illegal play left. */
  letStand(seat: Seat, roll: Throw, { own, opp }: Position, written: string): void {
    const before = this.tableFor(seat);
    const thrown = this.#after(before, { type: 'thrown', seat, dice: roll }, written);
    const sides = seat === 'white' ? { white: own, black: opp } : { white: opp, black: own };
    this.table = evolveTable({ ...thrown, sides }, { type: 'played', seat, steps: [] });
    this.acts.push({ type: 'played', seat, before, roll, steps: [], illegal: written });
  }

  leaveUnplayed(seat: Seat, roll: Throw, written: string): void {
    const before = this.tableFor(seat);
    this.#after(before, { type: 'thrown', seat, dice: roll }, written);
    this.#lastRoll = { seat, before, roll };
  }

  /** A position that was set up by hand. Either player may be next. */
  setBoard(sides: BySeat<Side>): void {
    const { table } = this;
    const isSame =
      positionKey(positionOf(table, 'white')) === positionKey({ own: sides.white, opp: sides.black });
    if (isSame || table.result) return;
    this.table = { ...table, sides, phase: 'draw', turnsPlayed: table.turnsPlayed || 1 };
  }

  setCube(change: Partial<NonNullable<Table['cube']>>): void {
    const cube = this.table.cube && { ...this.table.cube, ...change };
    checkCount(cube?.value ?? 1, REVIEW_LIMITS.cube, 'max-cube');
    this.table = { ...this.table, cube };
  }

  handleCube(type: CubeAct, seat: Seat, written: string): void {
    const before = this.tableFor(seat);
    const isBeaver = type === 'beavered';
    // Other sites let a player turn a cube that is dead.
    const away = { white: ENDLESS, black: ENDLESS };
    const after = this.#after({ ...before, away }, { type: isBeaver ? 'took' : type, seat }, written);
    this.table = { ...after, away: before.away };
    this.setCube({ value: (after.cube?.value ?? 1) * (isBeaver ? 2 : 1) });
    this.acts.push({ type, seat, before });
  }

  /** `stated` is the end of a game that was not decided on the board. */
  finish(stated?: { winner: Seat; points: number }): GameTranscript {
    const { result } = this.table;
    const { winner = null, points = 0 } = result ?? stated ?? {};
    return {
      score: this.score.points,
      acts: this.acts,
      winner,
      points,
      ...(stated && !result && { isResigned: true }),
      ...(this.#lastRoll && { lastRoll: this.#lastRoll }),
    };
  }

  #after(table: Table, event: TableEvent, written: string): Table {
    const reason = tableReason(table, event);
    if (!reason) return evolveTable(table, event);
    const refused = phrase('refused-move', { move: written, ...valuesFor('reason', reason) });
    throw new ReviewError('illegal-move', refused, this.place);
  }
}
