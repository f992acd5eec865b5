import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { choosePlay } from '../../../src/engine/bot/index.js';
import { prOf } from '../../../src/engine/review/performance.js';
import { situationAt } from '../../../src/engine/review/situation.js';
import { autoplay } from '../../../src/entry/client.js';
import { review } from '../../../src/entry/review.js';
import { ManualClock } from '../../support/clock.js';
import { clientInTest } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { randomStrategy } from '../../support/simulation.js';
import { invite, newMember, SETTINGS } from '../accounts/support.js';
import { alterEvent, playMatch, startConsole, TOKEN } from './support.js';

let server, suspect, rival, played, ofOthers;
const clock = new ManualClock();
const survey = async (query) =>
  (await (await server.request(`/performance?${query}`)).text()).trim().split('\n').map(JSON.parse);

async function seat(host, guest, terms = {}) {
  const tickets = await invite(host, guest, { dice: 'live', clock: 'none', ...terms });
  const [white, black] = await Promise.all(
    [tickets.white, tickets.black].map((ticket) => clientInTest({ server: server.url, ...ticket })),
  );
  return { white, black, number: tickets.white.number };
}

beforeAll(async () => {
  server = await startConsole({ ...SETTINGS, ADMIN_TOKENS: `ada:${TOKEN}` }, { clock });
  [suspect, rival] = [await newMember(server.url), await newMember(server.url)];
  ofOthers = await playMatch(server, { dice: 'live' });
});
afterAll(() => server.close());

test('a player who asks the engine stands out beside the opponent and the site', async () => {
  played = await seat(rival, suspect);
  const slow = randomStrategy(1, { doubles: 0 });
  await Promise.all([
    autoplay(played.white, slow),
    autoplay(played.black, {
      ...slow,
      async choosePlay(situation, roll) {
        await clock.advance(4000);
        return choosePlay(situation, roll, 'expert');
      },
    }),
  ]);

  const [start, match, site, end] = await survey(`member=${suspect.me.number}`);
  expect(start).toEqual({
    type: 'start',
    total: 2,
    player: { name: suspect.me.name, bot: false, member: suspect.me.number },
  });
  expect(match).toMatchObject({ match: played.number, opponent: { member: rival.me.number } });
  expect([site.type, site.match, end.type]).toEqual(['site', ofOthers.number, 'end']);

  const seen = review(JSON.stringify(played.black.receipt()));
  expect(prOf([match.own])).toBeCloseTo(seen.pr.black, 1);
  expect(prOf([match.opposing])).toBeCloseTo(seen.pr.white, 1);
  expect(prOf([match.own])).toBeLessThan(Math.min(prOf([match.opposing]), prOf([site])) / 10);
  expect(match.own.moves).toHaveLength(seen.games[0].turns.filter(({ seat }) => seat === 'black').length);
  expect(new Set(match.own.moves.filter(({ counts }) => counts).map(({ ms }) => ms))).toEqual(
    new Set([4000]),
  );
  expect(new Set(match.opposing.moves.map(({ ms }) => ms))).toEqual(new Set([0]));
});

test('a match is reviewed once for each release', async () => {
  const query = `match=${played.number}&seat=black`;
  const before = await survey(query);
  await server.sql(`UPDATE performances SET seats = replace(seats, '"ms":4000', '"ms":1')`);
  expect(await survey(query)).not.toEqual(before);
  await server.sql(`UPDATE performances SET release = '0.0.1'`);
  expect(await survey(query)).toEqual(before);
});

test('a running match is not reviewed, and a pause is not time that a move took', async () => {
  const players = await seat(await newMember(server.url), rival);
  const { mover, waiter } = await startGame(players);
  const query = `match=${players.number}&seat=${mover.view.seat}`;
  expect(await survey(query)).toContainEqual({ type: 'skipped', match: players.number, why: 'running' });

  await clock.advance(1500);
  for (const wanted of [true, false]) {
    for (const client of [mover, waiter]) await client.wantPause(wanted);
    await clock.advance(wanted ? 9000 : 500);
  }
  const { table } = mover.view.state;
  await mover.play(choosePlay(situationAt(table), table.roll, 'beginner'));
  await waiter.resignMatch();
  await vi.waitUntil(() => mover.view.state.stage === 'ended');
  const { own } = (await survey(query)).find(
    ({ type, match }) => type === 'match' && match === players.number,
  );
  expect(own.moves).toMatchObject([{ game: 1, ms: 2000 }]);
});

test('of a guest only the one match is shown, and none that fails its audit', async () => {
  const query = `match=${ofOthers.number}&seat=white`;
  expect((await survey(query)).map(({ type }) => type)).toEqual(['start', 'match', 'site', 'end']);
  await server.sql('DELETE FROM performances WHERE match = $1', ofOthers.number);
  const move = ofOthers.white.receipt().events.find(({ type }) => type === 'played');
  await alterEvent(server, ofOthers.number, move, { steps: [] });
  expect(await survey(query)).toContainEqual({ type: 'skipped', match: ofOthers.number, why: 'damaged' });
});

test.for([
  ['', 400],
  ['match=1', 400],
  ['member=1&match=1&seat=white', 400],
  ['member=999', 404],
  ['match=999&seat=black', 404],
])('?%s is refused with %i', async ([query, status]) => {
  expect((await server.request(`/performance?${query}`)).status).toBe(status);
});
