import type { Situation } from '../engine/bot/situation.js';
import { situationAt } from '../engine/review/situation.js';
import { actorOf, mayDouble, type Table } from '../game/match/index.js';
import type { MatchCommand } from '../game/protocol/index.js';
import type { Seat, Step, Throw, WinValue } from '../game/rules/index.js';

type Answer<Value> = Value | Promise<Value>;

/** A program's way of playing. It is told the board, the cube, the score and the roll, and nothing else. */
export interface Strategy {
  choosePlay(situation: Situation, roll: Throw): Answer<readonly Step[]>;
  shouldDouble(situation: Situation): Answer<boolean>;
  shouldTake(situation: Situation): Answer<boolean>;
  shouldAcceptResignation(situation: Situation, value: WinValue, onRoll: 'own' | 'opp'): Answer<boolean>;
}

/** What the strategy does at this table, if it is this seat's turn to act. */
export async function commandFor(
  table: Table,
  seat: Seat,
  strategy: Strategy,
): Promise<MatchCommand | undefined> {
  if (actorOf(table) !== seat || table.phase === 'draw' || table.phase === 'over') return undefined;
  const situation = situationAt(table, seat);
  if (table.resignation) {
    const accepts = await strategy.shouldAcceptResignation(
      situation,
      table.resignation.value,
      table.turn === seat ? 'own' : 'opp',
    );
    return { type: accepts ? 'accept-resignation' : 'decline-resignation' };
  }
  if (table.phase === 'doubled') return { type: (await strategy.shouldTake(situation)) ? 'take' : 'drop' };
  if (table.roll) return { type: 'play', steps: await strategy.choosePlay(situation, table.roll) };
  return { type: mayDouble(table, seat) && (await strategy.shouldDouble(situation)) ? 'double' : 'roll' };
}
