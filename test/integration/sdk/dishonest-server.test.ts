import { afterAll, expect, onTestFinished, test } from 'vitest';
import { autoplay, MatchClient, memoryStore } from '../../../src/entry/client.js';
import { makeSequence } from '../../../src/game/dice/index.js';
import { verify } from '../../../src/verify/index.js';
import { SEAT_KEYS, startDishonestServer } from '../../support/dishonest-server.js';
import { playOut, seatPlayers } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';
import { randomStrategy, seededSequence } from '../../support/simulation.js';

// Lies about signatures are in test/soak/lies.
const honest = await startTestServer();
afterAll(() => honest.close());

const verifyReceipts = (...clients) =>
  verify({
    files: clients.map((client) => ({
      name: `${client.view.seat}.json`,
      bytes: Buffer.from(JSON.stringify(client.receipt())),
    })),
  });

/** White is lied to, and black is told the truth. Resolves when white has finished or raised its alarm. */
async function playAgainst(tricks, settings, options = {}) {
  const liar = await startDishonestServer(honest, tricks);
  const store = memoryStore();
  const keyOf = (seat) => Buffer.from(SEAT_KEYS[seat].secret).toString('hex');
  const players = await seatPlayers(
    honest.url,
    { dice: 'classic', ...settings },
    {
      white: { server: liar.url, store, key: keyOf('white'), ...options },
      black: { key: keyOf('black') },
    },
  );
  onTestFinished(() => {
    players.close();
    liar.close();
  });
  const black = autoplay(players.black, randomStrategy(2), { offsetFor: () => 2 }).catch(() => {});
  const hasFinished = await autoplay(players.white, randomStrategy(1), { offsetFor: () => 4 }).catch(
    () => false,
  );
  if (hasFinished) await black;
  return { ...players, store };
}

const onFirst = (matches, change) => {
  let isDone = false;
  return (event, told) => {
    if (isDone || !matches(event, told)) return [event];
    isDone = true;
    return change(event, told);
  };
};
const isThrowOf = (seat) => (event) => event.type === 'thrown' && event.seat === seat;
const isType = (type) => (event) => event.type === type;
const otherDice = (event) => [{ ...event, dice: [(event.dice[0] % 6) + 1, event.dice[1]] }];
const lateOffset = (event) => [{ at: event.at, type: 'offset-picked', seat: 'black', offset: 6 }, event];

test('a server that retells everything truthfully raises no alarm, so the lies below are what is caught', async () => {
  const { white, black } = await playAgainst({}, {});
  expect((await verifyReceipts(white, black)).verdict).toBe('proved');
});

// biome-ignore format: a table
test.each([
  ['changes my throw', 'classic', { event: onFirst(isThrowOf('white'), otherDice) }, 'dice', 'not the one that was committed'],
  ["changes the opponent's throw", 'live', { event: onFirst(isThrowOf('black'), otherDice) }, 'dice', 'not the one that was committed'],
  ['swaps an archive', 'mixed', { archive: (bytes) => bytes.map((byte, at) => (at === 200 ? byte ^ 1 : byte)) }, 'archive', 'not the one that was announced'],
  ['freezes other offsets than were picked', 'mixed', { event: onFirst(isType('offsets-frozen'), (event) => [{ ...event, offsets: { white: 4, black: 3 } }]) }, 'offsets', 'is wrong'],
  ['moves an offset after the freeze', 'classic', { event: onFirst(isThrowOf('black'), lateOffset) }, 'offsets', 'are frozen'],
  ['picks my offset for me', 'classic', { command: (frame) => (frame.type === 'offset' ? { ...frame, offset: 1 } : frame) }, 'move', 'did not send'],
  ['replaces my commitment', 'mixed', { command: (frame) => (frame.type === 'commit' ? { ...frame, commitment: 'a'.repeat(64) } : frame) }, 'move', 'did not send'],
  ['resigns in my name', 'classic', { command: (frame) => (frame.type === 'roll' ? { ...frame, type: 'resign-match' } : frame) }, 'move', 'did not send'],
  ['relays a share that was not committed', 'live', { event: onFirst((event) => event.type === 'revealed' && event.seat === 'black', (event) => [{ ...event, share: 'b'.repeat(64) }]) }, 'commitment', 'does not match its commitment'],
  ['rolls back a reveal', 'live', { command: (frame, forget) => void (frame.type === 'roll' && forget(2)) }, 'order', 'does not continue'],
  ['withholds its signature', 'classic', { head: () => [] }, 'signature', 'did not sign'],
  ['forges a signature', 'classic', { head: (head) => [{ ...head, signature: '0'.repeat(128) }] }, 'signature', 'false'],
  ['releases another password', 'classic', { event: onFirst(isType('match-ended'), (event) => [{ ...event, password: 'other' }]) }, 'password', 'announced'],
  ['adds to the score', 'classic', { event: onFirst(isType('game-ended'), (event) => [{ ...event, points: 9 }]) }, 'score', 'is wrong'],
])('a server that %s under %s is caught at once', async (_, dice, tricks, about, cause) => {
  const { white } = await playAgainst(tricks, { dice });
  expect(white.view.alarm).toMatchObject({ about, message: expect.stringContaining(cause) });
  expect(white.receipt().alarm).toEqual(white.view.alarm);
  await expect(white.roll()).rejects.toThrow();
});

test('a client that has raised an alarm keeps it after a restart, and sends nothing more', async () => {
  const { tickets, store, white } = await playAgainst({ event: onFirst(isThrowOf('white'), otherDice) }, {});
  const again = await MatchClient.connect({ server: honest.url, ...tickets.white, store });
  expect(again.view).toMatchObject({ alarm: white.view.alarm, connection: 'closed' });
  expect((await verifyReceipts(again)).verdict).toBe('failed');
});

test('a server that signs with a key that is not pinned is caught before any sequence is uploaded', async () => {
  const { white } = await playAgainst({}, {}, { pinnedKeys: ['0'.repeat(32)] });
  expect(white.view.alarm.message).toContain('not pinned');
  expect(white.view.state.dice.uploaded.white).toBe(false);
});

test.each(['classic', 'mixed'])(
  'a throw that a client cannot know under %s is caught after the match',
  async (dice) => {
    // The same two dice in the other order allow the same moves, so nothing else gives the lie away.
    const isUneven = (event) => isThrowOf('black')(event) && event.dice[0] !== event.dice[1];
    const swap = onFirst(isUneven, (event) => [{ ...event, dice: event.dice.toReversed() }]);
    const { white } = await playAgainst({ event: swap }, { dice });
    expect(white.view.alarm).toBeNull();
    expect((await verifyReceipts(white)).failure).toMatchObject({ claim: 'throws', game: 1, signed: true });
  },
);

test('two histories, each sound by itself, fail when the receipts are compared', async () => {
  const renamed = onFirst(isType('player-joined'), (event) => [
    { ...event, black: { name: 'Cy', bot: false } },
  ]);
  const { white, black } = await playAgainst({ event: renamed }, {});
  expect([(await verifyReceipts(white)).verdict, (await verifyReceipts(black)).verdict]).toEqual([
    'proved',
    'proved',
  ]);
  expect((await verifyReceipts(white, black)).failure).toMatchObject({ seq: 2, signed: true });
});

test('a client that uploads only 6:6 is flagged under classic, and gains nothing under mixed', async () => {
  const sixes = makeSequence(Array(1000).fill([6, 6]));
  const play = async (dice) => {
    const options = {
      white: { sequenceFor: () => sixes },
      black: { sequenceFor: () => seededSequence('fair') },
    };
    const players = await seatPlayers(honest.url, { dice, variant: 'long-nardy' }, options);
    await playOut(players, 1, { haste: 0 });
    players.close();
    const throws = players.black.view.events.filter(isThrowOf('white')).map((event) => event.dice.join(':'));
    return { report: await verifyReceipts(players.black), outcomes: new Set(throws) };
  };
  const [classic, mixed] = [await play('classic'), await play('mixed')];
  expect([...classic.outcomes]).toEqual(['6:6']);
  expect(classic.report.warnings.map(({ code }) => code)).toEqual(['improbable-sequence']);
  expect(mixed.outcomes.size).toBeGreaterThan(15);
  expect(mixed.report).toMatchObject({ verdict: 'proved', warnings: [] });
});
