import { evolveTable, newTable, type Score, type Table } from '../../game/match/index.js';
import type { TableEvent } from '../../game/protocol/index.js';
import type { BySeat, Seat, Step, Throw, Variant } from '../../game/rules/index.js';
import { phrase, valuesFor } from '../../verify/report/messages.js';
import { tableReason } from '../../verify/report/table-reason.js';
import { checkCount, REVIEW_LIMITS } from './limits.js';
import { type Place, ReviewError } from './review-error.js';

export type CubeAct = 'doubled' | 'took' | 'dropped';

/** `before` is the table before the roll, or before the use of the cube. */
export type Act = { readonly seat: Seat; readonly before: Table } & (
  | { readonly type: 'played'; readonly roll: Throw; readonly steps: readonly Step[] }
  | { readonly type: CubeAct }
);

export interface GameTranscript {
  /** Before the game. */
  readonly score: BySeat<number>;
  readonly acts: readonly Act[];
  /** Null for a game that was not finished. */
  readonly winner: Seat | null;
  readonly points: number;
}

/** A match from any source, with every act checked against the rules. */
export interface Transcript {
  readonly source: 'mat' | 'record' | 'log' | 'journal';
  readonly variant: Variant;
  /** 0 for a money session. */
  readonly length: number;
  readonly jacoby: boolean;
  readonly names: BySeat<string>;
  readonly games: readonly GameTranscript[];
}

/** The `length` of a `Score` for a session that has no end. */
export const ENDLESS = Number.POSITIVE_INFINITY;

/** Writes down one game, and refuses what the rules do not allow. */
export class GameRecorder {
  readonly acts: Act[] = [];
  table: Table;
  /** The line being read, for error messages. */
  line: number | undefined;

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

  handleCube(type: CubeAct, seat: Seat, written: string): void {
    const before = this.tableFor(seat);
    // Other sites let a player turn a cube that is dead.
    const away = { white: ENDLESS, black: ENDLESS };
    this.table = { ...this.#after({ ...before, away }, { type, seat }, written), away: before.away };
    checkCount(this.table.cube?.value ?? 1, REVIEW_LIMITS.cube, 'max-cube');
    this.acts.push({ type, seat, before });
  }

  /** `stated` is the end of a game that was not decided on the board. */
  finish(stated?: { winner: Seat; points: number }): GameTranscript {
    const { winner = null, points = 0 } = this.table.result ?? stated ?? {};
    return { score: this.score.points, acts: this.acts, winner, points };
  }

  #after(table: Table, event: TableEvent, written: string): Table {
    const reason = tableReason(table, event);
    if (!reason) return evolveTable(table, event);
    const refused = phrase('refused-move', { move: written, ...valuesFor('reason', reason) });
    throw new ReviewError('illegal-move', refused, this.place);
  }
}
