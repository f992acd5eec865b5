import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { SCHEMES } from '../../../../src/game/dice/index.js';
import { actOf, advance, decide, fold, isDue, judge, refusalOf } from '../../../../src/game/match/index.js';
import { chainedEventSchema } from '../../../../src/game/protocol/index.js';
import { SEATS, VARIANTS } from '../../../../src/game/rules/index.js';
import { mutate } from '../../../support/mutations.js';
import { randomStrategy, Simulation, seededRandom } from '../../../support/simulation.js';

const COMMANDS = `commit upload offset ready roll reveal give-key play double take drop offer-resignation
  accept-resignation decline-resignation resign-match`.split(/\s+/);

const isWellFormed = (event) => chainedEventSchema.safeParse({ ...event, hash: '0'.repeat(64) }).success;

/** All that anybody could have asked of the house, with the values that this event holds. */
function requestsFor(state, event) {
  const seated = SEATS.filter((seat) => state[seat]);
  const { black, reason, text } = event;
  return [
    { type: 'player-joined', black },
    { type: 'match-aborted', reason },
    ...seated.flatMap((seat) => [
      ...COMMANDS.map((type) => actOf(state, seat, { ...event, type })),
      // The reducer knows a locked file only by its hash.
      { type: 'uploaded', seat, ...(state.dice.files && { sha256: event.sha256 }) },
      { type: 'text-set', seat, text },
      { type: 'draw-called', seat },
    ]),
  ].filter(({ type }) => type === event.type);
}

/** Asks the house itself, with the free choices that the event claims for it. */
async function couldHonestlyMake(match, state, event) {
  const moment = { now: event.at, paused: event.paused ?? 0 };
  const house = {
    ...match.house,
    newGameId: async () => event.gameId,
    lockArchive: async () => ({ name: event.name, sha256: event.sha256 }),
  };
  const requests = isDue(state, moment)
    ? [undefined]
    : requestsFor(state, event).filter((act) => !refusalOf(state, act));
  for (const act of requests) {
    const [{ event: made }] = await decide(state, act, moment, house);
    // Any seed may be committed to: it is judged when it comes out.
    const { fingerprint: _free, ...fixed } = made;
    if (Object.entries(fixed).every(([field, value]) => isDeepStrictEqual(event[field], value))) return true;
  }
  return false;
}

/** A match with doubles and resignations, and the state before each of its events. */
async function playedMatch(dice, variant) {
  const match = new Simulation({ dice, variant, length: 3, cube: true, seed: `${dice}-${variant}` });
  const strategy = randomStrategy(1, { doubles: 0.2 });
  await match.playUntil(({ table }) => table.turnsPlayed === 2, strategy);
  await match.must('white', { type: 'offer-resignation', value: 1 });
  await match.must('black', { type: 'decline-resignation' });
  await match.must('black', { type: 'offer-resignation', value: 1 });
  await match.playOut(strategy);
  let state;
  const before = match.events.map((event) => {
    const previous = state;
    state = advance(state, event);
    return previous;
  });
  return { match, before, after: state };
}

const withUnknownFields = (value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? {
        ...Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withUnknownFields(inner)])),
        later: 1,
      }
    : value;

describe.each(SCHEMES.flatMap((dice) => VARIANTS.map((variant) => [dice, variant])))(
  'under %s in %s',
  async (dice, variant) => {
    const { match, before, after } = await playedMatch(dice, variant);
    const { events } = match;
    const judged = (state, event) => judge(state, event, match.secretsOf(state?.game ?? 0));

    test('the judge accepts an event if, and only if, the house would have made it', async () => {
      const random = seededRandom(`${dice} ${variant}`);
      const verdicts = { accepted: 0, refused: 0 };
      for (const [index, state] of [...before, after].entries()) {
        if (!state) continue;
        const honest = events[index] ?? { ...events.at(-1), seq: state.seq + 1 };
        const repeatedOrEarly = [events[index - 1], events[index + 1] ?? honest].flatMap((event) => [
          event,
          { ...event, seq: honest.seq },
        ]);
        // Set-ups and endings are few, and are where the house has most to say.
        const count = ['thrown', 'played', 'revealed'].includes(honest.type) && index > 20 ? 6 : 100;
        const bent = Array.from({ length: count }, () => mutate(random, honest, events));
        for (const event of [honest, ...repeatedOrEarly, ...bent].filter(isWellFormed)) {
          const isAccepted = !judged(state, event);
          verdicts[isAccepted ? 'accepted' : 'refused']++;
          if (isAccepted !== (await couldHonestlyMake(match, state, event)))
            expect.fail(`${isAccepted ? 'Accepted' : 'Refused'} ${JSON.stringify(event)} after ${state.seq}`);
        }
      }
      expect(Math.min(verdicts.accepted, verdicts.refused)).toBeGreaterThan(300);
    });

    test('unknown fields, at any depth, change nothing', () => {
      const later = events.map(withUnknownFields);
      let state;
      for (const event of later) {
        expect([isWellFormed(event), judged(state, event)]).toEqual([true, undefined]);
        state = advance(state, event);
      }
      expect(state).toMatchObject(after);
    });
  },
);

test.each([null, 'white', 'black'])(
  'a draw with no shares is refused, also with a seat of %s',
  async (seat) => {
    const { events } = await new Simulation({ dice: 'live' }).start();
    const state = fold(events.slice(0, events.findIndex(({ type }) => type === 'game-started') + 1));
    const drawn = { seq: state.seq + 1, at: state.at, type: 'drawn', throws: [[6, 1]], seat };
    expect(judge(state, drawn, {})).toMatchObject({ about: 'dice', message: '"drawn" is not due.' });
  },
);

test('a throw waits for a sequence that is not at hand, and for nothing else', async () => {
  const match = await new Simulation({ dice: 'mixed' }).start();
  const index = match.events.findIndex(({ type }) => type === 'drawn');
  const state = fold(match.events.slice(0, index));
  const { sequences } = match.secretsOf(1);
  const drawn = match.events[index];
  expect(judge(state, drawn, { sequences: { white: sequences.white } })).toBeUndefined();
  expect(judge(state, drawn, { sequences: { ...sequences, black: '1:1' } })).toMatchObject({ about: 'dice' });
});
