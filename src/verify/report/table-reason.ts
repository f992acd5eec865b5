import { positionOf, type Table, tableRefusal } from '../../game/match/index.js';
import type { TableEvent } from '../../game/protocol/index.js';
import { playObstacle } from '../../game/rules/index.js';
import { type Message, phrase } from './messages.js';

/** Why the rules do not allow this event at this table, for a player. Undefined if they do. */
export function tableReason(table: Table, event: TableEvent): Message<'phrase'> | undefined {
  const refusal = tableRefusal(table, event);
  if (!refusal) return undefined;
  if (refusal.code === 'out-of-turn') return phrase('out-of-turn');
  if (event.type !== 'played' || !table.roll)
    return phrase(event.type === 'doubled' ? 'no-double' : 'no-offer');
  return phrase(
    playObstacle(table.variant, positionOf(table, table.turn), table.roll, event.steps) ?? 'not-due',
  );
}
