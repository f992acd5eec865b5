// A match as another program wrote it down, before it is held against the rules.
import type { Table } from '../../../game/match/index.js';
import type { BySeat, Position, Seat, Side, Step, Throw } from '../../../game/rules/index.js';

interface Source {
  readonly line: number;
  readonly text: string;
  /** Undefined where the file does not show it. It is then whoever has to act. */
  readonly seat: Seat | undefined;
}

export interface RollEntry extends Source {
  readonly type: 'roll';
  readonly roll: Throw;
  /** From and to, over one die or several. Undefined if the play is not written down. */
  readonly moves: readonly Step[] | undefined;
  /** For an illegal play that is given by its result: each way in which that board can be read. */
  readonly results?: readonly Position[];
}

export interface SetupEntry extends Source {
  readonly type: 'setup';
  readonly sides?: BySeat<Side>;
  readonly cube?: Partial<NonNullable<Table['cube']>>;
}

/** A `double` in answer to a double is a beaver. */
export type Entry =
  RollEntry | SetupEntry | (Source & { readonly type: 'double' | 'take' | 'drop' | 'unreadable' });

export interface WrittenEnding {
  readonly line: number;
  readonly winner: Seat | undefined;
  readonly points: number | undefined;
}

export interface WrittenGame {
  readonly line: number;
  /** Before the game. */
  readonly score: BySeat<number> | undefined;
  /** Undefined where the file does not say whether this is the Crawford game. */
  readonly crawford?: boolean | undefined;
  readonly entries: readonly Entry[];
  readonly ending: WrittenEnding | undefined;
}

export interface WrittenMatch {
  readonly source: 'mat' | 'sgf';
  /** 0 for a money session. */
  readonly length: number;
  readonly names: BySeat<string>;
  readonly rules: {
    readonly cube: boolean;
    readonly crawford: boolean;
    readonly jacoby: boolean;
    readonly nackgammon: boolean;
  };
  readonly games: readonly WrittenGame[];
}
