import type { GameStory, TurnTaken } from '../../formats/story.js';
import { actorOf, positionOf, type Table } from '../../game/match/index.js';
import {
  applySteps,
  type BySeat,
  bySeat,
  type Position,
  rulesOf,
  type Seat,
  type Side,
} from '../../game/rules/index.js';
import type { BoardProps, ShownCube, ShownDice } from '../board/board.js';

export function sidesOf({ own, opp }: Position, seat: Seat): BySeat<Side> {
  return seat === 'white' ? { white: own, black: opp } : { white: opp, black: own };
}

/** The board after a turn, or after only its first steps. */
export function sidesAfter({ before, seat, steps }: TurnTaken, count?: number): BySeat<Side> {
  return sidesOf(applySteps(before.variant, positionOf(before, seat), steps?.slice(0, count) ?? []), seat);
}

export function turnsOf(game: GameStory | undefined): TurnTaken[] {
  return game?.actions.filter((action) => action.type === 'turn') ?? [];
}

export function diceOf({ seq, seat, dice }: TurnTaken, spent = 0): ShownDice {
  return { id: seq, seat, faces: dice.toSorted((a, b) => b - a).map((value) => ({ value, spent })) };
}

export function lastMoveOf(turn: TurnTaken | undefined): BoardProps['lastMove'] {
  return turn && { seat: turn.seat, before: turn.before.sides[turn.seat] };
}

export function cubeOf(table: Table): ShownCube | null {
  return table.cube && { ...table.cube, offeredTo: table.phase === 'doubled' ? actorOf(table) : undefined };
}

/** What there is to see on a board at one moment. */
export type Scene = Pick<BoardProps, 'sides' | 'cube' | 'dice' | 'lastMove'>;

/** A game just after one of its actions. Before the first is -1. */
export function sceneAfter({ actions, table }: Pick<GameStory, 'actions' | 'table'>, index: number): Scene {
  const action = actions[index];
  const cube = cubeOf(actions[index + 1]?.before ?? table);
  if (action?.type !== 'turn') {
    return { sides: action?.before.sides ?? bySeat(() => rulesOf(table.variant).start), cube };
  }
  return { sides: sidesAfter(action), cube, dice: diceOf(action), lastMove: lastMoveOf(action) };
}
