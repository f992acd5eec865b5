import { schemeOf } from '../dice/index.js';
import type { EventBody, Refusal } from '../protocol/index.js';
import { isTableEvent } from './evolve.js';
import { addressOf, diceWait, type MatchState, rollersOf } from './state.js';
import { tableRefusal } from './table-refusal.js';

function notNow(message: string): Refusal {
  return { code: 'not-now', message };
}

/** Why a player or an admin may not do this, at a moment when the house owes nothing. */
export function actRefusal(state: MatchState, act: EventBody): Refusal | undefined {
  if (state.black && act.type === 'player-joined')
    return { code: 'match-full', message: 'Both seats are taken.' };
  if (state.stage === 'ended') return { code: 'match-over', message: 'The match is over.' };
  if (act.type === 'player-joined' || act.type === 'match-resigned' || act.type === 'match-aborted')
    return undefined;
  if (!('seat' in act)) return notNow(`"${act.type}" is not due.`);
  if (state.stage === 'waiting') return notNow('The match waits for an opponent.');

  const scheme = schemeOf(state.dice.scheme);
  if (!isTableEvent(act)) {
    const { match, game } = addressOf(state);
    return scheme.refusal(state.dice, act, { match, game, roller: rollersOf(state)[0] });
  }
  if (state.stage !== 'play') return notNow('The game has not started.');
  if (diceWait(state)) return notNow('A throw is under way: only the second share may follow the first.');
  if (act.type === 'thrown' && scheme.throwsByShares) return notNow('A throw needs both shares first.');
  return tableRefusal(state.table, act);
}
