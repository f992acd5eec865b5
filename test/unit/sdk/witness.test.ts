import { describe, expect, test } from 'vitest';
import { keyIdOf } from '../../../src/game/record/head.js';
import { actsIn } from '../../../src/game/record/signing.js';
import { Witness } from '../../../src/sdk/witness.js';
import {
  chain,
  keyPair,
  MatchFiles,
  recordOf,
  SERVER_KEY,
  signHead,
  THREE_GAMES,
  TWO_SHORT_GAMES,
} from '../../support/match-files.js';
import { seededSequence } from '../../support/simulation.js';

const match = await MatchFiles.play(THREE_GAMES);
const live = await MatchFiles.play({ dice: 'live', script: (simulation) => simulation.start() });
const { events, record } = match;
const bothCommitted = match.find('committed', 2).seq;

/** A device that has seen `upTo` events. It already holds its dice for every game, and has sent all its acts. */
function witnessAt(upTo, { seat = 'white', files = match, receipt, ...options } = {}) {
  const games = files.receipt(seat).games.map(({ heldAt: _, archive: __, ...page }) => page);
  const commands = actsIn(files.events).map(({ seq, act }) => ({ id: `${seq}`, act, after: seq - 1 }));
  return new Witness(
    { ...files.receipt(seat, upTo), games, commands, commandsFrom: 0, ...receipt },
    { isPlayer: seat !== null, ...options },
  );
}

function update(after, upTo, { events, heads } = record) {
  const isNew = ({ seq }) => seq > after && seq <= upTo;
  return { type: 'update', events: events.filter(isNew), heads: heads.filter(isNew) };
}

function welcome(after, upTo, seat = 'white', told = record) {
  const { seq, hash } = told.events[upTo - 1];
  return { ...update(after, upTo, told), type: 'welcome', seat, latest: { seq, hash } };
}

const retold = (seq, change) => recordOf(chain(events.with(seq - 1, { ...events[seq - 1], ...change })));

describe('of an honest server, a witness', () => {
  test.each(['white', 'black', null])(
    'in seat %s keeps every event and head, and its own dice',
    async (seat) => {
      const witness = witnessAt(0, { seat });
      const games = structuredClone(witness.receipt.games);
      expect(await witness.hear(welcome(0, events.length, seat))).toBeUndefined();
      expect(witness.receipt).toMatchObject({ seat, events, heads: record.heads, games });
      expect(witness.state).toEqual(match.simulation.state);
    },
  );

  test('notes how much it had seen when it first held the head over both commitments', async () => {
    const witness = witnessAt(0);
    const heldAt = () => witness.receipt.games.map((page) => page.heldAt);
    await witness.hear(update(0, bothCommitted - 1));
    expect(heldAt()).toEqual([undefined, undefined, undefined]);
    await witness.hear(update(bothCommitted - 1, bothCommitted + 2));
    await witness.hear(update(bothCommitted + 2, match.find('game-opened', 2).seq));
    expect(heldAt()).toEqual([bothCommitted + 2, undefined, undefined]);
  });

  test('does not count a later head as the one over the commitments', async () => {
    const witness = witnessAt(bothCommitted);
    await witness.hear(update(bothCommitted, match.find('game-ended').seq));
    expect(witness.game(1).heldAt).toBeUndefined();
  });

  test('keeps a head once, and leaves alone the list of events that it handed out', async () => {
    const witness = witnessAt(bothCommitted);
    const { events: handedOut, heads } = structuredClone(witness.receipt);
    const before = witness.receipt.events;
    await witness.hear({ ...update(bothCommitted, bothCommitted + 1), heads });
    expect([witness.receipt.heads, before]).toEqual([heads, handedOut]);
  });

  test('learns its seat from the first welcome, and opens a page for each game once', async () => {
    const witness = witnessAt(0, { receipt: { seat: null, games: [] } });
    await witness.hear({ ...welcome(0, 2, 'black'), paused: 1 });
    for (const game of [1, 2, 1]) witness.game(game);
    expect(witness.receipt).toMatchObject({ seat: 'black', games: [{ game: 1 }, { game: 2 }] });
  });

  test.each([
    ['sequence', match, seededSequence('unused')],
    ['secret', live, 'a'.repeat(64)],
  ])('drops its %s only if another device committed to a different one', async (kind, files, unused) => {
    const [used, other] = [witnessAt(0, { files }), witnessAt(0, { files })];
    const own = used.game(1)[kind];
    other.game(1)[kind] = unused;
    for (const witness of [used, other]) await witness.hear(update(0, bothCommitted, files.record));
    expect([used.game(1), other.game(1)]).toStrictEqual([
      { game: 1, heldAt: bothCommitted, [kind]: own },
      { game: 1, heldAt: bothCommitted },
    ]);
  });
});

describe('a witness objects to', () => {
  const [head] = record.heads;
  const withHead = (other) => ({ ...update(0, bothCommitted), heads: [head, other] });
  const withTerms = (terms) => ({
    type: 'update',
    heads: [],
    events: chain([{ ...events[0], terms: { ...events[0].terms, ...terms } }]),
  });

  // biome-ignore format: a table
  test.each([
    ['the other seat', 2, welcome(2, 2, 'black'), { seq: 2, about: 'order', expected: 'white', actual: 'black' }],
    ['no seat', 2, welcome(2, 2, null), { seq: 2, about: 'order', expected: 'white', actual: 'none' }],
    ['a shorter history', 5, welcome(5, 3), { seq: 4, about: 'order', expected: `event 5, ${events[4].hash}`, actual: `event 3, ${events[2].hash}` }],
    ['another history of the same length', 3, { ...welcome(3, 3), latest: { seq: 3, hash: events[0].hash } }, { seq: 3, about: 'order' }],
    ['its history under another number', 3, { ...welcome(3, 3), latest: { seq: 9, hash: events[2].hash } }, { seq: 3, about: 'order' }],
    ['an event that is not chained to the last', 1, { ...update(1, 2), events: [{ ...events[1], hash: events[0].hash }] }, { seq: 2, about: 'order', expected: events[1].hash }],
    ['another match', 0, withTerms({ id: 'other' }), { seq: 1, about: 'order', expected: 'match-1', actual: 'other' }],
    ["dice from the server's own seed", 0, withTerms({ dice: 'seeded' }), { seq: 1, about: 'order', actual: 'seeded' }],
    ['a milestone with the head of another event', 0, { ...update(0, bothCommitted), heads: [signHead(events, 1)] }, { seq: bothCommitted, about: 'signature', actual: 'none' }],
    ['a head with a false signature', 0, withHead({ ...signHead(events, 1), signature: head.signature }), { seq: 1, about: 'signature', actual: head.signature }],
    ['a head of another match', 0, withHead(signHead([{ ...events[0], terms: { id: 'other' } }], 1)), { seq: 1, about: 'signature' }],
    ['a head of another history', 0, withHead(signHead(retold(2, { at: 1 }).events, 2)), { seq: 2, about: 'signature', expected: events[1].hash }],
    ['a head of an event that it was not shown', 0, withHead(record.heads[1]), { seq: record.heads[1].seq, about: 'signature', expected: 'no such event' }],
  ])('%s', async (_name, seen, frame, contradiction) => {
    expect(await witnessAt(seen).hear(frame)).toMatchObject(contradiction);
  });

  test('no seat for a token that has not been seated yet', async () => {
    const witness = witnessAt(0, { receipt: { seat: null } });
    expect(await witness.hear(welcome(0, 2, null))).toMatchObject({ expected: 'a seat', actual: 'none' });
  });

  test.each([1, 2])('a throw in game %i that is not from its own sequence', async (game) => {
    const opened = match.find('game-opened', game).seq;
    const { seq, dice } = match.find('thrown', 1, (event) => event.seat === 'white' && event.seq > opened);
    const told = retold(seq, { dice: [(dice[0] % 6) + 1, dice[1]] });
    const witness = witnessAt(seq - 1);
    expect(await witness.hear(update(seq - 1, seq, told))).toMatchObject({ seq, about: 'dice' });
    expect(witness.latest.seq).toBe(seq - 1);
  });

  test("an act that the opponent's key did not sign", async () => {
    const signed = await MatchFiles.play({
      ...TWO_SHORT_GAMES,
      signerOf: ({ seat }) => seat === 'black' && keyPair(seat),
    });
    const { seq, signature } = signed.find('played', 1, ({ seat }) => seat === 'black');
    const other = signed.find('committed', 1, ({ seat }) => seat === 'black').signature;
    const hear = (signature) => {
      const told = recordOf(chain(signed.events.with(seq - 1, { ...signed.events[seq - 1], signature })));
      return witnessAt(seq - 1, { files: signed }).hear(update(seq - 1, seq, told));
    };
    expect(await hear(signature)).toBeUndefined();
    expect(await hear(other)).toMatchObject({ seq, about: 'signature', actual: other });
  });

  test('a key only if it is not pinned', async () => {
    const hear = (...pinnedKeys) => witnessAt(0, { pinnedKeys }).hear(update(0, bothCommitted));
    const { key } = keyPair('other');
    expect(await hear(key, keyIdOf(SERVER_KEY.key))).toBeUndefined();
    expect(await hear(key, keyIdOf(key))).toMatchObject({
      expected: `${key} or ${keyIdOf(key)}`,
      actual: SERVER_KEY.key,
    });
  });

  test('an act that it did not send only while it holds the seat', async () => {
    const { seq } = match.find('committed', 1, ({ seat }) => seat === 'white');
    const hear = (frame, options) =>
      witnessAt(seq - 1, { receipt: { commands: [] }, ...options }).hear(frame);
    expect(await hear(update(seq - 1, seq))).toMatchObject({ seq, about: 'move' });
    expect(await hear(welcome(seq - 1, seq))).toBeUndefined();
    expect(await hear(update(seq - 1, seq), { isPlayer: false })).toBeUndefined();
  });
});

describe('from another tab, a witness takes', () => {
  test('its history, which the server must then continue', async () => {
    const [same, other] = [witnessAt(1), witnessAt(1)];
    for (const witness of [same, other]) witness.absorb(match.receipt('white', 3));
    expect(same.latest.seq).toBe(3);
    expect(await same.hear(update(3, 4))).toBeUndefined();
    const told = retold(2, { black: { name: 'Cy', bot: false } });
    expect(await other.hear(welcome(3, 3, 'white', told))).toMatchObject({ seq: 3, about: 'order' });
  });

  test('an alarm that holds its history, if that is another', () => {
    const told = retold(2, { black: { name: 'Cy', bot: false } }).events.slice(0, 3);
    const witness = witnessAt(3);
    witness.absorb({ ...match.receipt('white', 3), events: told });
    expect(witness.receipt).toMatchObject({
      events: events.slice(0, 3),
      alarm: { seq: 2, events: told.slice(1) },
    });
  });

  test.each([match, live])('the dice that were committed, in place of its own (%#)', (files) => {
    const stored = files.receipt('white', bothCommitted);
    const witness = witnessAt(1, {
      files,
      receipt: { games: [{ game: 1, sequence: seededSequence('unused') }] },
    });
    witness.absorb(stored);
    expect(witness.receipt.games).toStrictEqual(stored.games);
  });

  test('its commands, each once, and its keys', () => {
    const [own, shared, theirs] = ['a', 'b', 'c'].map((id) => ({ id, act: {}, after: 1 }));
    const refusal = { ...shared, refused: true };
    const witness = witnessAt(1, { receipt: { commands: [own, shared], keys: ['own'] } });
    witness.absorb({
      ...match.receipt('white', 1),
      commands: [shared, refusal, theirs],
      keys: ['theirs'],
    });
    expect(witness.receipt).toMatchObject({
      commands: [own, shared, refusal, theirs],
      keys: ['theirs', 'own'],
    });
  });

  test('its alarm', () => {
    const alarm = { seq: 1, about: 'order', message: '', expected: '', actual: '', events: [], heads: [] };
    const witness = witnessAt(1);
    witness.absorb({ ...match.receipt('white', 1), alarm });
    expect(witness.receipt.alarm).toEqual(alarm);
  });
});

test('a stored match may bring unsigned acts with its first welcome, and none after that', async () => {
  const { seq } = match.find('played', 1, ({ seat }) => seat === 'black');
  const witness = witnessAt(0);
  expect(await witness.hear(welcome(0, seq - 1))).toBeUndefined();
  expect(await witness.hear(update(seq - 1, seq))).toMatchObject({
    seq,
    message: 'The act has no signature.',
  });
});
