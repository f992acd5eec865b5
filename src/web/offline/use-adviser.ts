import type { Table } from '../../game/match/index.js';
import type { MatchCommand } from '../../game/protocol/index.js';
import { PLAYER, withHelp } from '../../offline/index.js';
import { commandFor, type Strategy } from '../../sdk/strategy.js';
import { startComputer } from '../computer/computer.js';
import { changeMatch } from './saved-match.js';
import { useEngine } from './use-engine.js';

const startExpert = (life: AbortSignal): Strategy => startComputer('expert', life);

/** What the expert would do in the player's place. It starts when first asked, and the journal is told. */
export function useAdviser(): (table: Table) => Promise<MatchCommand | undefined> {
  const expertNow = useEngine(startExpert);
  return async (table) => {
    await changeMatch(withHelp);
    const expert = expertNow();
    return expert && commandFor(table, PLAYER, expert);
  };
}
