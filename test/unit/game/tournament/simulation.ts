import { expect } from 'vitest';
import { sha256Hex } from '../../../../src/game/dice/index.js';
import { commitmentTo, makeDraw } from '../../../../src/game/tournament/draw.js';
import { chained, PendingEvents } from '../../../../src/game/tournament/pending-events.js';
import { fixturesOf } from '../../../../src/game/tournament/schedule.js';
import { checkedIn, initialState, isOpen } from '../../../../src/game/tournament/state.js';
import { seededRandom } from '../../../support/simulation.js';

export const SECRET = '5'.repeat(64);
const TERMS = {
  lengths: [1],
  consolation: false,
  rounds: null,
  roundMinutes: null,
  breakSeconds: 0,
  waitMinutes: 5,
};
export const open = ({ calls }) => [...calls.values()].filter(isOpen).map(({ called }) => called);

export function drawn(players, terms) {
  const created = chained(
    { type: 'created', id: 't', terms: { ...TERMS, ...terms }, commitment: commitmentTo(SECRET) },
    0,
  );
  const draft = new PendingEvents(initialState(created), 0);
  draft.add({ type: 'check-in-opened' });
  for (let entrant = 1; entrant <= players; entrant++) {
    draft.add({ type: 'entered', entrant, name: `p${entrant}`, bot: false });
    draft.add({ type: 'checked-in', entrant, randomness: sha256Hex(`${entrant}`) });
  }
  draft.add({ type: 'drawn', ...makeDraw(SECRET, checkedIn(draft.state)) });
  draft.advance(() => 'p');
  return draft;
}

export function decide(draft, { fixture }, winner) {
  draft.add({
    type: 'decided',
    fixture,
    winner,
    how: winner ? 'score' : 'no-show',
    match: winner && 'm',
    score: { white: 0, black: 0 },
  });
  draft.advance(() => 'p');
}

/** Plays matches in a random order. With `trouble`, some have no winner, and some players withdraw. */
export function play(players, terms, seed, trouble = 0) {
  const [draft, random] = [drawn(players, terms), seededRandom(seed)];
  for (let calls = open(draft.state); calls.length > 0; calls = open(draft.state)) {
    const seated = calls.flatMap(({ white, black }) => [white, black]);
    expect(new Set(seated).size).toBe(seated.length);
    const call = calls[Math.floor(random() * calls.length)];
    if (random() < trouble) draft.add({ type: 'left', entrant: call.white });
    decide(draft, call, random() < trouble ? null : random() < 0.5 ? call.white : call.black);
  }
  expect(draft.state.stage).toBe('finished');
  return { ...draft, fixtures: fixturesOf(draft.state), standings: draft.events.at(-1).standings };
}
