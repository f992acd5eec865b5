// A client knows what it asked for, what was acknowledged, what has left its device and how much time has passed.
import { afterAll, describe, expect, test, vi } from 'vitest';
import { createMatch, getMatch, joinMatch, memoryStore } from '../../../src/entry/client.js';
import { clockTerms, positionOf } from '../../../src/game/match/index.js';
import { bySeat, legalPlays } from '../../../src/game/rules/index.js';
import { fileStore } from '../../../src/sdk/file-store.js';
import { ManualClock } from '../../support/clock.js';
import { startDishonestServer } from '../../support/dishonest-server.js';
import { goBetween } from '../../support/go-between.js';
import { clientInTest, playersInTest } from '../../support/installation.js';
import { chain, codesOf, recordOf, verifyFiles } from '../../support/match-files.js';
import { startGame, ticketsFor } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';
import { scratchDirectory } from '../db/support/databases.js';

const clock = new ManualClock();
const site = await startTestServer({}, { clock });
const { url } = site;
afterAll(() => site.close());

const refusal = (id, code, retryable = false) => ({
  type: 'refused',
  id,
  error: { code, message: 'No.', retryable },
});

async function verdictOf(client) {
  await client.finished();
  const { verdict, missing, warnings } = await verifyFiles({ receipt: client.receipt() });
  return [verdict, ...codesOf(missing), ...codesOf(warnings)];
}

function playAny(client) {
  const { table } = client.view.state;
  return client.play(legalPlays(table.variant, positionOf(table, client.view.seat), table.roll)[0].steps);
}

/** Both players behind one go-between, which can answer a command in the server's place. */
async function behindLiar(settings, options = {}) {
  const between = await goBetween(url);
  const players = await playersInTest(
    url,
    { length: 3, ...settings },
    bySeat((seat) => ({ server: between.url, ...options[seat] })),
  );
  const answer = (type, reply) => {
    const held = [];
    between.up = (frame, link) => {
      if (frame.type !== type) return frame;
      held.push(frame);
      return void link.tell(reply(frame));
    };
    return held;
  };
  return { ...players, between, answer };
}

async function beforeSecondRoll(settings) {
  const players = await behindLiar({ dice: 'live', ...settings });
  const { mover, waiter: roller } = await startGame(players);
  await playAny(mover);
  await roller.until(({ state }) => state.table.phase === 'roll');
  return { ...players, roller, other: mover };
}

const atOffsets = (client) => client.until(({ state }) => state.dice.archive);

describe('a command', () => {
  test.each(['double', 'offerResignation'])(
    'that met an error (%s) is an alarm if it is carried out after the roll has left',
    async (method) => {
      const { between, answer, roller } = await beforeSecondRoll();
      const held = answer(method === 'double' ? 'double' : 'offer-resignation', ({ id }) =>
        refusal(id, 'internal'),
      );
      await expect(roller[method](1)).rejects.toMatchObject({ code: 'internal' });
      between.up = (frame) => (frame.type === 'roll' ? held[0] : frame);
      await expect(roller.roll()).rejects.toMatchObject({ code: 'alarm' });
      expect((await verifyFiles({ receipt: roller.receipt() })).verdict).toBe('failed');
    },
  );

  test('that had no answer is void after a reload too, once another is sent', async () => {
    const stores = { white: { store: memoryStore() }, black: { store: memoryStore() } };
    const players = await behindLiar({ dice: 'live' }, stores);
    const { mover, waiter } = await startGame(players);
    await playAny(mover);
    await waiter.until(({ state }) => state.table.phase === 'roll');
    const double = await new Promise((resolve) => {
      players.between.up = (frame) => (frame.type === 'double' ? resolve(frame) : frame);
      waiter.double().catch(() => {});
    });
    waiter.close();
    const { seat } = waiter.view;
    const again = await clientInTest({
      server: players.between.url,
      ...players.tickets[seat],
      ...stores[seat],
    });
    players.between.up = (frame) => (frame.type === 'roll' ? double : frame);
    await expect(again.roll()).rejects.toMatchObject({ code: 'alarm' });
  });

  test('that met an error, and was stored all the same, accuses nobody', async () => {
    const { between, roller } = await beforeSecondRoll();
    between.down = (frame, link) => {
      if (!frame.ack) return frame;
      between.down = (later) => later;
      link.tell(refusal(frame.ack, 'internal'));
      return { ...frame, ack: undefined };
    };
    await expect(roller.double()).rejects.toMatchObject({ code: 'internal' });
    await roller.until(({ state }) => state.table.phase === 'doubled');
    await roller.resignMatch();
    expect(await verdictOf(roller)).toEqual(['proved']);
  });

  test('that is acknowledged and not stored is an alarm', async () => {
    const { white, answer } = await behindLiar();
    await atOffsets(white);
    answer('offset', ({ id }) => ({ type: 'update', ack: id, events: [], heads: [], notes: [] }));
    await expect(white.pickOffset(4)).rejects.toMatchObject({ code: 'alarm', message: /acknowledged/ });
  });

  test('that changes nothing, as a second Ready, may be acknowledged', async () => {
    const { white } = await behindLiar();
    await atOffsets(white);
    await white.ready();
    await white.ready();
    expect(white.view.alarm).toBeNull();
  });

  test.each(['offsets-frozen', 'limit-reached', 'internal', 'from-a-later-version'])(
    'that the rules allow, and that is refused as %s, stands in the way of a proof',
    async (code) => {
      const players = await behindLiar();
      await atOffsets(players.white);
      players.answer('offset', ({ id }) => refusal(id, code));
      await expect(players.white.pickOffset(4)).rejects.toMatchObject({ code });
      await startGame(players);
      await players.black.resignMatch();
      expect(await verdictOf(players.white)).toEqual(['consistent', 'denied-act']);
    },
  );

  test('that is refused rightly, or only for a moment, does not', async () => {
    const { between, answer, roller, other } = await beforeSecondRoll();
    await expect(other.double()).rejects.toMatchObject({ code: 'out-of-turn' });
    answer('double', ({ id }) => {
      between.up = (frame) => frame;
      return refusal(id, 'unavailable', true);
    });
    await roller.double();
    await other.resignMatch();
    expect([await verdictOf(roller), await verdictOf(other)]).toEqual([['proved'], ['proved']]);
  });

  test('to roll is finished, even if the opponent gets an offer in first', async () => {
    const { between, roller, other } = await beforeSecondRoll();
    between.up = async (frame) => {
      if (frame.type !== 'roll') return frame;
      between.up = (later) => later;
      await other.offerResignation(1);
      return frame;
    };
    await roller.roll().catch(() => {});
    const { events } = await roller.until(({ state }) => state.table.phase === 'move');
    expect(events.slice(-5, -3).map(({ type }) => type)).toEqual([
      'resignation-offered',
      'resignation-declined',
    ]);
  });
});

describe.each([
  ['memory', () => memoryStore()],
  ['a folder', () => fileStore(scratchDirectory())],
])('two tabs that share %s, and are both kept seated', (_name, newStore) => {
  test('let no sequence out under two histories, and keep both as evidence', async () => {
    const tickets = await ticketsFor(url, { dice: 'mixed', listed: true });
    const black = await clientInTest({ server: url, ...tickets.black });
    await black.until(({ state }) => state.dice.commitments.black);
    const [store, uploads] = [newStore(), []];
    const [older, newer] = [await goBetween(url), await goBetween(url)];
    const tab = (between) => clientInTest({ server: between.url, ...tickets.white, store });

    // The older tab's commitment is held back, and it never hears that it was replaced.
    const { commit, link } = await new Promise((resolve) => {
      older.up = (frame, link) => (frame.type === 'commit' ? resolve({ commit: frame, link }) : frame);
      older.keepsClients = true;
      tab(older).then((client) => Object.assign(older, { client }));
    });
    older.up = (frame) => void (frame.type === 'upload' && uploads.push(frame));
    const second = await tab(newer);
    await atOffsets(second);

    // It is now shown that commitment at another time, which makes another history.
    const { id, commitment, key, seen, signature } = commit;
    const shown = older.client.view.events;
    const committed = { type: 'committed', seat: 'white', commitment, key, seen, signature };
    const event = chain([...shown, { ...committed, at: shown.at(-1).at + 7 }]).at(-1);
    const head = site.context.signer.sign({ match: tickets.id, seq: event.seq, hash: event.hash });
    link.tell({ type: 'update', ack: id, events: [event], heads: [head], notes: [] });

    expect((await older.client.until(({ alarm }) => alarm)).alarm.message).toContain('two histories');
    expect(uploads).toEqual([]);
    await black.resignMatch();
    await second.finished();
    for (const receipt of [second.receipt(), await store.load(tickets.id)])
      expect((await verifyFiles({ receipt })).failure).toMatchObject({
        code: 'histories-differ',
        signed: true,
      });
  });
});

describe('the terms', () => {
  async function alarmAt(change, sit) {
    const liar = await startDishonestServer(site, {
      event: (event) => [event.seq === 1 ? change(event) : event],
    });
    const tickets = await sit();
    return clientInTest({ server: liar.url, ...tickets })
      .then(
        ({ view }) => view.alarm?.message,
        ({ code, message }) => code === 'alarm' && message,
      )
      .finally(() => liar.close());
  }
  const create = () => createMatch(url, { name: 'Ann', variant: 'backgammon', length: 3, dice: 'mixed' });
  const withTerms = (terms) => (event) => ({ ...event, terms: { ...event.terms, ...terms } });

  // biome-ignore format: a table
  test.each([
    ['as they were asked for', (event) => event, undefined],
    ['with other dice', withTerms({ dice: 'classic' }), /other terms/],
    ['with another length', withTerms({ length: 1, clock: clockTerms('standard', 1) }), /other terms/],
    ['with another game', withTerms({ variant: 'long-nardy' }), /other terms/],
    ['without the cube', withTerms({ cube: false }), /other terms/],
    ['with another clock', withTerms({ clock: clockTerms('fast', 3) }), /other terms/],
    ['listed, though private', withTerms({ listed: true }), /other terms/],
    ['rated, though friendly', (event) => ({ ...withTerms({ timing: null })(event), rated: true, member: 1 }), /other terms/],
    ['with a clock that is not what its name says', withTerms({ clock: { preset: 'standard', delayMs: 500, reserveMs: 1000 } }), /not the standard clock/],
    ['without signatures', ({ takesSignatures: _, requiresSignatures: __, ...event }) => event, /no players' signatures/],
  ])('of a match %s', async (_name, change, cause) => {
    expect(await alarmAt(change, create)).toEqual(cause && expect.stringMatching(cause));
  });

  test('that a guest was shown are held to as well', async () => {
    const join = async () => {
      const body = JSON.stringify({ name: 'Ann', variant: 'backgammon', length: 3 });
      const headers = { 'content-type': 'application/json' };
      const { id, invite } = await (
        await fetch(`${url}/api/v1/matches`, { method: 'POST', headers, body })
      ).json();
      await getMatch(url, id);
      return joinMatch(url, id, { name: 'Bob', invite });
    };
    expect(await alarmAt(withTerms({ dice: 'classic' }), join)).toContain('other terms');
  });

  // biome-ignore format: a table
  test.each([
    ['on classic dice', (created) => withTerms({ dice: 'classic' })({ ...created, member: 1 }), 1],
    ['that can be paused', (created) => ({ ...withTerms({ timing: { ...created.terms.timing, pauseMs: 1 } })(created), member: 1 }), 1],
    ['with a guest as white', (created) => created, 1],
    ['with a guest as black', (created) => ({ ...created, member: 1 }), 2],
  ])('of a rated match %s fail, from the record alone', async (_name, change, seq) => {
    const { white } = await playersInTest(url, { listed: true });
    await white.resignMatch();
    const [created, joined] = white.view.events;
    const record = recordOf(chain([change({ ...created, rated: true }), joined]));
    expect((await verifyFiles({ record })).failure).toMatchObject({ code: 'wrong-terms', seq, signed: true });
  });
});

describe('a deadline', () => {
  const CLOCK_MS = 30_000 + 300_000;

  /** Runs the clock out on the server. The devices' wall clocks show `shiftAt(ms)` more than the real time meanwhile. */
  async function timeOut(shiftAt) {
    const { mover, waiter } = await startGame(await playersInTest(url, { clock: 'relaxed' }));
    const [now, start] = [Date.now, clock.now()];
    const spy = vi.spyOn(Date, 'now').mockImplementation(() => now() + shiftAt(clock.now() - start));
    await mover.chat('Let me think');
    await clock.advance(CLOCK_MS);
    const verdicts = [await verdictOf(mover), await verdictOf(waiter)];
    spy.mockRestore();
    expect(mover.view.state.outcome.reason).toBe('timeout');
    return verdicts;
  }

  // biome-ignore format: a table
  test.each([
    ['at once', () => 0, ['consistent', 'early-deadline']],
    ['in half the time', (ms) => ms / 2, ['consistent', 'early-deadline']],
    ['while the devices sleep', (ms) => ms, ['proved']],
    ["after the devices' clocks were set back an hour", (ms) => ms - 3_600_000, ['proved']],
  ])('that falls %s', async (_name, shiftAt, verdict) => {
    expect(await timeOut(shiftAt)).toEqual([verdict, verdict]);
  });

  test('that comes too soon while the page reloads is not proved', async () => {
    const store = memoryStore();
    const players = await playersInTest(url, { clock: 'relaxed' }, { white: { store } });
    await startGame(players);
    players.white.close();
    await clock.advance(CLOCK_MS);
    const again = await clientInTest({ server: url, ...players.tickets.white, store });
    expect(await verdictOf(again)).toEqual(['consistent', 'early-deadline']);
  });

  test('for the offsets that comes too soon is not proved', async () => {
    const { white, black } = await playersInTest(url, { dice: 'mixed' });
    await atOffsets(white);
    await clock.advance(15_000);
    await black.until(({ state }) => state.stage === 'play');
    await black.resignMatch();
    expect(await verdictOf(white)).toEqual(['consistent', 'early-deadline']);
  });

  test('that the terms set at once is not proved', async ({ onTestFinished }) => {
    const hasty = await startTestServer({ OFFSET_SECONDS: '0' });
    onTestFinished(() => hasty.close());
    const { white, black } = await playersInTest(hasty.url, { dice: 'mixed' });
    await black.until(({ state }) => state.stage === 'play');
    await black.resignMatch();
    expect(await verdictOf(white)).toEqual(['consistent', 'no-time']);
  });
});

describe('a match that ends with no winner', () => {
  const abort = async (id) => (await site.context.rooms.get(id)).abort('Enough');

  test('after the server has seen the dice gets a warning, even if it recorded no upload', async () => {
    const between = await goBetween(url);
    const uploaded = new Promise((resolve) => {
      between.up = (frame) => (frame.type === 'upload' ? resolve() : frame);
    });
    const { id, white } = await playersInTest(url, { dice: 'mixed' }, { white: { server: between.url } });
    await uploaded;
    await abort(id);
    expect(await verdictOf(white)).toEqual(['consistent', 'throws', 'called-off', 'aborted']);
    expect(white.view.wasCalledOff).toBe(true);
  });

  test('before that gets none', async () => {
    const { id, white } = await ticketsFor(url, { listed: true });
    const client = await clientInTest({ server: url, ...white });
    await client.until(({ state }) => state.dice.commitments.white);
    await abort(id);
    expect(await verdictOf(client)).toEqual(['consistent', 'throws', 'aborted']);
  });
});
