import { expect } from 'vitest';
import { sha256Hex } from '../../../../src/game/dice/index.js';
import { commitmentTo, makeDraw } from '../../../../src/game/tournament/draw.js';
import { chained, PendingEvents } from '../../../../src/game/tournament/pending-events.js';
import { fixturesOf } from '../../../../src/game/tournament/schedule.js';
import { seedsFor } from '../../../../src/game/tournament/seeds.js';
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

/** `version` 2 draws by the earlier rules. `ratings` and the named `seeds` are by entrant. */
export function drawn(players, { version = 3, seeds = [], ratings = [], ...terms }) {
  const created = chained(
    { type: 'created', id: 't', terms: { ...TERMS, ...terms }, commitment: commitmentTo(SECRET) },
    0,
  );
  const draft = new PendingEvents(initialState(created), 0);
  const numbers = Array.from({ length: players }, (_, index) => index + 1);
  for (const entrant of numbers)
    draft.add({ type: 'entered', entrant, name: `p${entrant}`, bot: false, rating: ratings[entrant - 1] });
  if (seeds.length > 0) draft.add({ type: 'seeded', order: seeds });
  draft.add({ type: 'check-in-opened' });
  // A league also takes those who do not check in.
  for (const entrant of numbers.slice(terms.league ? 1 : 0))
    draft.add({ type: 'checked-in', entrant, randomness: sha256Hex(`${entrant}`) });
  const closed = checkedIn(draft.state);
  const draw = makeDraw(SECRET, closed, seedsFor(draft.state, closed));
  draft.add({ type: 'drawn', ...draw, version: version === 3 ? 3 : undefined });
  draft.advance(() => 'p');
  return draft;
}

export function decide(draft, { fixture }, winner, how = winner ? 'score' : 'no-show') {
  draft.add({
    type: 'decided',
    fixture,
    winner,
    how,
    match: how === 'score' ? 'm' : null,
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
