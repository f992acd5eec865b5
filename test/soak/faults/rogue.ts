// The badly behaved clients, in a process of their own so that their work does not delay the honest ones.
// Each message from the parent asks for one round, and is answered with what came of it.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { rawSocket, ticketsFor } from '../../support/players.js';
import { nextScheme } from './sealed.js';

export interface Round {
  readonly messages: number;
  readonly ms: number;
}

export interface RoundResult {
  readonly refused: number;
  readonly oversizeClosed: number;
  readonly floodsCut: number;
}

const [url] = process.argv.slice(2);
const SENDERS = 10;
const FLOOD_FRAMES = 20_000;
const TOO_BIG = 1009;
const TEN_MEGABYTES = Buffer.alloc(10 * 1024 * 1024, 'x');

const command = (fields: object) => JSON.stringify({ id: 'x', ...fields });
const TYPES = [
  'commit',
  'upload',
  'offset',
  'ready',
  'reveal',
  'give-key',
  'play',
  'offer-resignation',
  'hello',
];

/** None of these may be carried out, whoever sends it. */
const badFrame = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 200 }),
  fc.json({ maxDepth: 4 }),
  fc.uint8Array({ maxLength: 2000 }),
  fc.tuple(fc.constantFrom(...TYPES), fc.jsonValue({ maxDepth: 2 })).map(([type, value]) => {
    const fields = [
      'commitment',
      'sequence',
      'file',
      'offset',
      'offsets',
      'share',
      'throws',
      'next',
      'game',
      'fileKey',
      'steps',
      'value',
      'token',
    ];
    return command({ type, ...Object.fromEntries(fields.map((field) => [field, value])) });
  }),
  fc.constantFrom(
    '['.repeat(8000) + ']'.repeat(8000),
    `{"id":"x","type":"play","steps":[${'[0,0],'.repeat(2500)}[0,0]]}`,
    '{"id":"x","type":"constructor","__proto__":{"type":"take"}}',
    '{"id":"x","type":"offset","offset":1e999}',
    command({ type: 'chat', text: 'a\u0000b' }),
    command({ type: 'chat', text: '\ud800' }),
    command({ type: 'chat', text: 'x'.repeat(16_000) }),
    command({ type: 'upload', sequence: '7:7 '.repeat(1000) }),
    command({ type: 'upload', file: btoa('PK'.repeat(2000)) }),
    command({ type: 'give-key', game: 1, fileKey: '0'.repeat(32) }),
    command({ type: 'play', steps: [[24, 1]] }),
    command({ type: 'take', id: "'; DROP TABLE entries; --" }),
    command({ type: 'take' }),
    command({ type: 'rematch' }),
  ),
);

async function sit({ id, token }: { id: string; token?: string }) {
  const raw = await rawSocket(url, id);
  await raw.ask({ type: 'hello', token });
  return raw;
}

const matches = await Promise.all(
  Array.from({ length: SENDERS }, () => ticketsFor(url, { dice: nextScheme() })),
);
const senders = await Promise.all(matches.map(({ id, white }, index) => sit(index % 3 ? white : { id })));
const deaf = await sit(matches[0].black);
deaf.socket.pause();

/** Within the rate, so that every one is parsed and judged. */
async function sendBadFrames({ messages, ms }: Round): Promise<number> {
  const each = messages / SENDERS;
  await Promise.all(
    senders.map(async ({ socket }) => {
      for (const frame of fc.sample(badFrame, each)) {
        await sleep((2 * ms * Math.random()) / each);
        socket.send(frame);
      }
    }),
  );
  // The answer to a last command comes after all the others.
  const answers = senders.map(async ({ send, next, frames }) => {
    const id = `last-${frames.length}`;
    send({ id, type: 'sign' });
    await next((frame) => frame.id === id || frame.ack === id);
    return frames.filter((frame) => frame.type === 'refused' && !frame.id?.startsWith('last-')).length;
  });
  return (await Promise.all(answers)).reduce((sum, count) => sum + count);
}

async function sendOversize(ms: number): Promise<boolean> {
  const { socket, closed } = await sit(matches[1].black);
  await sleep(ms * Math.random());
  socket.send(TEN_MEGABYTES, { binary: false });
  return (await closed) === TOO_BIG;
}

async function flood(ms: number): Promise<boolean> {
  const { socket, closed } = await sit(matches[2].black);
  await sleep(ms * Math.random());
  for (let sent = 0; sent < FLOOD_FRAMES; sent++) socket.send(`{"id":"${sent}","type":"sign"}`);
  return Promise.race([closed.then(() => true), sleep(5000, false)]);
}

/** Asks for answers almost as fast as it may, and reads none. */
async function askWithoutReading(ms: number): Promise<void> {
  for (const end = Date.now() + ms; Date.now() < end; await sleep(11)) deaf.send({ id: 'x', type: 'sign' });
}

const total = { oversizeClosed: 0, floodsCut: 0 };
process.on('message', async (round: Round) => {
  const [refused, wasClosed, wasCut] = await Promise.all([
    sendBadFrames(round),
    sendOversize(round.ms),
    flood(round.ms),
    askWithoutReading(round.ms),
  ]);
  total.oversizeClosed += Number(wasClosed);
  total.floodsCut += Number(wasCut);
  process.send?.({ refused, ...total } satisfies RoundResult);
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
