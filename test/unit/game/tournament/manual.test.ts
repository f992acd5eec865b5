import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Disallowed, PendingEvents } from '../../../../src/game/tournament/pending-events.js';
import { fixturesOf } from '../../../../src/game/tournament/schedule.js';
import { seededRandom } from '../../../support/simulation.js';
import { expectManualToGive } from '../../../support/tournament-manual.js';
import { decide, drawn, open } from './simulation.js';

const pickerOf = (random) => (list) => list[Math.floor(random() * list.length)];

function attempt(draft, body) {
  try {
    draft.add(body);
  } catch (error) {
    if (!(error instanceof Disallowed)) throw error;
  }
  draft.advance(() => 'p');
}

/** Ends a call, with withdrawals, absences, replays and results set by the organiser. */
function trouble(draft, call, random) {
  const pick = pickerOf(random);
  if (random() < 0.08) attempt(draft, { type: 'left', entrant: pick([call.white, call.black]) });
  if (random() < 0.1) decide(draft, call, null);
  else decide(draft, call, pick([call.white, call.black]), random() < 0.2 ? 'walkover' : 'score');
  if (random() < 0.85) return;
  const { id: fixture, white, black } = pick(fixturesOf(draft.state));
  const act = pick([{ type: 'replayed' }, { type: 'overruled', winner: pick([white, black, null]) ?? null }]);
  attempt(draft, { ...act, fixture, reason: 'x' });
}

function eveningOf(players, terms, seed) {
  const [draft, random] = [drawn(players, terms), seededRandom(seed)];
  for (let calls = open(draft.state); calls.length > 0; calls = open(draft.state))
    trouble(draft, pickerOf(random)(calls), random);
  return draft.events;
}

/** Its deadline passes, is put off, and passes again. */
function seasonOf(players, terms, seed) {
  let [draft, random] = [drawn(players, terms), seededRandom(seed)];
  const [pick, events] = [pickerOf(random), []];
  const pending = () => fixturesOf(draft.state).filter(({ winner }) => winner === undefined);
  for (const deadline of [100, 200]) {
    for (let tries = Math.ceil(pending().length * random()); tries > 0 && pending().length > 0; tries--) {
      const { id: fixture, white, black } = pick(pending());
      attempt(draft, { type: 'called', fixture, white, black, pairing: 'p', opensAt: 0 });
      for (const call of open(draft.state)) trouble(draft, call, random);
    }
    events.push(...draft.events);
    draft = new PendingEvents(draft.state, deadline);
    for (const { id: fixture, white, black } of pending()) {
      const winner = terms.league.unplayed === 'tried-wins' ? pick([white, black, null]) : null;
      draft.add({ type: 'lapsed', fixture, winner });
    }
    const fixture = pick([undefined, pick(fixturesOf(draft.state)).id]);
    if (deadline === 100) draft.add({ type: 'prolonged', fixture, until: 200, reason: 'x' });
    draft.advance(() => 'p');
  }
  return [...events, ...draft.events];
}

const seeding = fc.oneof(
  fc.constant({}),
  fc.record({ seeds: fc.shuffledSubarray([1, 2, 3]) }),
  fc.record({
    seedsByRating: fc.integer({ min: 1, max: 6 }),
    ratings: fc.array(fc.constantFrom(undefined, 1400, 1500, 1600), { minLength: 8 }),
  }),
);

test.each([
  ['knockout', 3, 20],
  ['round-robin', 3, 8],
  ['swiss', 3, 8],
  ['knockout', 2, 20],
  ['swiss', 2, 8],
])('the manual gives every pairing and the standings of a %s of version %i', (format, version, max) => {
  const options = fc.record({ consolation: fc.boolean(), rounds: fc.constantFrom(null, 7) });
  fc.assert(
    fc.property(fc.integer({ min: 3, max }), options, seeding, fc.nat(), (players, chosen, seeds, seed) => {
      const terms = { format, version, ...chosen, ...(version === 3 && seeds) };
      expectManualToGive(terms, eveningOf(players, terms, seed));
    }),
    { numRuns: 30 },
  );
});

test('the manual gives the divisions and the tables of a league', () => {
  const leagues = fc.record({
    endsAt: fc.constant(100),
    divisions: fc.integer({ min: 1, max: 3 }),
    sizes: fc.constantFrom(undefined, [5, 2], [3, 4]),
    promoted: fc.integer({ min: 0, max: 3 }),
    unplayed: fc.constantFrom('both-lose', 'half-each', 'tried-wins'),
  });
  fc.assert(
    fc.property(
      fc.integer({ min: 3, max: 11 }),
      leagues,
      seeding,
      fc.nat(),
      (players, league, seeds, seed) => {
        const terms = { format: 'league', league, ...seeds };
        const events = seasonOf(players, terms, seed);
        expect(events.at(-1).type).toBe('finished');
        expectManualToGive(terms, events);
      },
    ),
    { numRuns: 40 },
  );
});
