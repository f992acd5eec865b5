import type { GameEnding, TableEvent } from '../protocol/index.js';
import {
  applySteps,
  type BySeat,
  bySeat,
  hasBorneOffAll,
  opponentOf,
  type Position,
  rulesOf,
  type Seat,
  type Side,
  type Step,
  type Throw,
  type Variant,
  type WinValue,
  withSeat,
} from '../rules/index.js';
import type { Score } from './score.js';

export interface GameResult {
  readonly winner: Seat;
  readonly points: number;
  readonly by: GameEnding;
}

/** One game as it stands: board, cube and turn. It knows nothing of clocks, or of where dice come from. */
export interface Table {
  readonly variant: Variant;
  readonly phase: 'draw' | 'roll' | 'move' | 'doubled' | 'over';
  readonly turn: Seat;
  readonly sides: BySeat<Side>;
  /** The dice to be played, in the `move` phase. */
  readonly roll: Throw | null;
  readonly turnsPlayed: number;
  /** Null in a match without the cube. */
  readonly cube: { readonly value: number; readonly owner: Seat | null } | null;
  readonly crawford: boolean;
  /** The points that each player still needs for the match. */
  readonly away: BySeat<number>;
  /** An offer that waits for its answer. */
  readonly resignation: { readonly seat: Seat; readonly value: WinValue } | null;
  /** Who has offered to resign during this turn. */
  readonly hasOffered: BySeat<boolean>;
  readonly result: GameResult | null;
}

const NEITHER = bySeat(() => false);

export function newTable(variant: Variant, withCube: boolean, score: Score): Table {
  return {
    variant,
    phase: 'draw',
    turn: 'white',
    sides: bySeat(() => rulesOf(variant).start),
    roll: null,
    turnsPlayed: 0,
    cube: withCube ? { value: 1, owner: null } : null,
    crawford: withCube && score.crawford,
    away: bySeat((seat) => score.length - score.points[seat]),
    resignation: null,
    hasOffered: NEITHER,
    result: null,
  };
}

export function positionOf({ sides }: Table, seat: Seat): Position {
  return { own: sides[seat], opp: sides[opponentOf(seat)] };
}

/** Who has to act next. */
export function actorOf({ phase, turn, resignation }: Table): Seat {
  if (resignation) return opponentOf(resignation.seat);
  return phase === 'doubled' ? opponentOf(turn) : turn;
}

/** The two dice that a round of the draw compares: the first of each player's throw, or both of a single one. */
export function decidingDice([first, second]: readonly Throw[]): BySeat<number> {
  if (!first) throw new RangeError('A round of the draw has at least one throw.');
  return { white: first[0], black: second ? second[0] : first[1] };
}

/** Spelled out for speed, as in `evolve`. */
function changed(table: Table, change: Partial<Table>): Table {
  const copy: Table = {
    variant: table.variant,
    phase: table.phase,
    turn: table.turn,
    sides: table.sides,
    roll: table.roll,
    turnsPlayed: table.turnsPlayed,
    cube: table.cube,
    crawford: table.crawford,
    away: table.away,
    resignation: table.resignation,
    hasOffered: table.hasOffered,
    result: table.result,
  };
  return Object.assign(copy, change);
}

function afterDraw(table: Table, throws: readonly Throw[]): Table {
  const dice = decidingDice(throws);
  if (dice.white === dice.black) return table;
  const turn = dice.white > dice.black ? 'white' : 'black';
  return rulesOf(table.variant).opening === 'draw'
    ? changed(table, { turn, phase: 'move', roll: [dice[turn], dice[opponentOf(turn)]] })
    : changed(table, { turn, phase: 'roll' });
}

function won(table: Table, winner: Seat, value: WinValue, by: GameEnding): Table {
  const result = { winner, points: value * (table.cube?.value ?? 1), by };
  return changed(table, { phase: 'over', roll: null, resignation: null, result });
}

function afterPlay(table: Table, seat: Seat, steps: readonly Step[]): Table {
  const { own, opp } = applySteps(table.variant, positionOf(table, seat), steps);
  const next = changed(table, {
    phase: 'roll',
    turn: opponentOf(seat),
    sides: seat === 'white' ? { white: own, black: opp } : { white: opp, black: own },
    roll: null,
    turnsPlayed: table.turnsPlayed + 1,
    hasOffered: NEITHER,
  });
  return hasBorneOffAll(own) ? won(next, seat, rulesOf(table.variant).winValue(opp), 'bearoff') : next;
}

/** Applies an event that `tableRefusal` allows. */
export function evolveTable(table: Table, event: TableEvent): Table {
  switch (event.type) {
    case 'drawn':
      return afterDraw(table, event.throws);
    case 'thrown':
      return changed(table, { phase: 'move', roll: event.dice });
    case 'played':
      return afterPlay(table, event.seat, event.steps);
    case 'doubled':
      return changed(table, { phase: 'doubled' });
    case 'took':
      return changed(table, {
        phase: 'roll',
        cube: table.cube && { value: table.cube.value * 2, owner: event.seat },
      });
    case 'dropped':
      return won(table, opponentOf(event.seat), 1, 'drop');
    case 'resignation-offered':
      return changed(table, {
        resignation: { seat: event.seat, value: event.value },
        hasOffered: withSeat(table.hasOffered, event.seat, true),
      });
    case 'resignation-accepted':
      return won(table, event.seat, table.resignation?.value ?? 1, 'resignation');
    case 'resignation-declined':
      return changed(table, { resignation: null });
  }
}
