import type { DrawRound, TurnTaken } from '../../formats/story.js';
import { newTable, startScore, type Table } from '../../game/match/index.js';
import type { GameReport, Roll } from '../../verify/index.js';
import type { ToldGame } from '../table/move-list.js';

/** Logs and journals have no events, so a roll's place in the report stands in for the number of one. */
export function rollAt({ rolls }: GameReport, seq: number): Roll | undefined {
  return rolls[seq - 1];
}

/** A verified game in the form that the board replays. */
export function retell({ variant, rolls, end }: GameReport): ToldGame {
  const draw: DrawRound[] = [];
  const actions: TurnTaken[] = [];
  let table: Table = newTable(variant, false, startScore(1));
  for (const [index, { kind, number, seat, dice, steps, board, cube }] of rolls.entries()) {
    const seq = index + 1;
    table = { ...table, cube };
    if (kind === 'draw') {
      draw[number - 1] = { seq, throws: [...(draw[number - 1]?.throws ?? []), dice], sources: [] };
    } else if (seat) {
      actions.push({
        type: 'turn',
        seq,
        number,
        seat,
        dice,
        steps: board && steps,
        source: null,
        before: table,
      });
      table = { ...table, sides: board ?? table.sides };
    }
  }
  return { draw, actions, table, end };
}
