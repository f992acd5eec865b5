import { diceWait, type MatchState } from '../../../game/match/index.js';
import type { MatchClient } from '../../../sdk/match-client.js';

/** No pause may come between the two shares of a throw. */
export function isThrowing(state: MatchState): boolean {
  return state.stage === 'play' && (state.table.phase === 'draw' || Boolean(diceWait(state)));
}

/** A request that crosses the opponent's roll is refused, so it is made once more when the dice have fallen. */
export async function askForPause(client: MatchClient): Promise<void> {
  try {
    await client.wantPause(true);
  } catch {
    await client.until(({ state }) => !isThrowing(state));
    await client.wantPause(true);
  }
}
