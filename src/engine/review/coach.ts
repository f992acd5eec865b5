import type { Table } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { Appraisal } from './appraisal.js';
import { situationAt } from './situation.js';

/** The normalised equity that a command would throw away, sent by whoever has to act at this table. */
export function lossOf(table: Table, command: MatchCommand): number {
  const appraisal = new Appraisal(situationAt(table));
  switch (command.type) {
    case 'play':
      return table.roll ? appraisal.judgePlay(table.roll, command.steps).loss : 0;
    case 'roll':
      return table.turnsPlayed > 0 && appraisal.stakes.canDouble ? appraisal.judgeCube('no-double').loss : 0;
    case 'double':
      return appraisal.judgeCube('double').loss;
    case 'take':
      return appraisal.judgeCube('take').loss;
    case 'drop':
      return appraisal.judgeCube('pass').loss;
    default:
      return 0;
  }
}
