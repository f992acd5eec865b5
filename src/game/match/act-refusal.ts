import { isDiceEvent, schemeOf } from '../dice/index.js';
import type { EventBody, Refusal } from '../protocol/index.js';
import { seatActOf } from './author.js';
import { isTableEvent } from './evolve.js';
import { owedKey } from './file-keys.js';
import { pauseRefusal } from './pause.js';
import { addressOf, diceWait, type MatchState, rollersOf } from './state.js';
import { tableRefusal } from './table-refusal.js';

function notNow(message: string): Refusal {
  return { code: 'not-now', message };
}

/** Why a player or an admin may not do this, at a moment when the house owes nothing. */
export function actRefusal(state: MatchState, act: EventBody): Refusal | undefined {
  if (state.black && act.type === 'player-joined')
    return { code: 'match-full', message: 'Both seats are taken.' };
  if (act.type === 'key-given' && state.stage !== 'ended')
    return owedKey(state, act) ? undefined : notNow(`No key of game ${act.game} is due from ${act.seat}.`);
  if (state.stage === 'closing' || state.stage === 'ended')
    return { code: 'match-over', message: 'The match is over.' };
  if (act.type === 'player-joined' || act.type === 'match-aborted') return undefined;

  const seat = seatActOf(act, state.terms.dice)?.seat;
  if (!seat)
    return notNow(act.type === 'thrown' ? 'A throw needs both shares first.' : `"${act.type}" is not due.`);
  if (act.type === 'match-resigned') return state[seat] ? undefined : notNow(`Nobody sits as ${seat}.`);
  if (state.stage === 'waiting') return notNow('The match waits for an opponent.');
  if (state.pause.isOn && act.type !== 'pause-wanted') return notNow('The match is paused.');

  if (isDiceEvent(act)) {
    const { id, match, game } = addressOf(state);
    return schemeOf(state.dice.scheme).refusal(state.dice, act, {
      id,
      match,
      game,
      roller: rollersOf(state)[0],
    });
  }
  if (state.stage !== 'play' || !(isTableEvent(act) || act.type === 'pause-wanted'))
    return notNow('The game has not started.');
  if (diceWait(state)) return notNow('A throw is under way: only the second share may follow the first.');
  return act.type === 'pause-wanted' ? pauseRefusal(state, act) : tableRefusal(state.table, act);
}
