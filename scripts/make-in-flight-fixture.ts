// Has a built release leave everything waiting or running, and saves that for test/operations/in-flight.test.ts.
// Usage: npx tsx scripts/make-in-flight-fixture.ts FOLDER_OF_THE_RELEASE test/fixtures/v3/in-flight
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { signUp, Visitor } from '../test/integration/accounts/support.js';
import { startGame } from '../test/support/players.js';

const [, , release, target] = process.argv;
if (!release || !target) throw new Error('Name the folder of a built release, and a new folder.');
// Fails if the folder is there: fixtures are never made again.
mkdirSync(target);

const { bin, exports } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
const { MatchClient, memoryStore } = await import(resolve(release, exports['./client']));
const cli = resolve(release, bin.fairgammon);

const GAME = { variant: 'backgammon', length: 1 };
const randomHex = () => randomBytes(32).toString('hex');
const serviceKey = randomHex();

const receiver = createServer((_request, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
await once(receiver, 'listening');
const home = mkdtempSync(join(tmpdir(), 'fairgammon-fixtures-'));
const env = {
  PORT: '0',
  START_SECONDS: '0',
  ORGANISERS: 'members',
  SERVICE_KEYS: `club:${serviceKey}`,
  WEBHOOK_URL: `http://127.0.0.1:${receiver.address().port}`,
  WEBHOOK_SECRET: `whsec_${randomBytes(32).toString('base64')}`,
};
const server = spawn(process.execPath, [cli, 'serve'], {
  cwd: home,
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const url: string = await new Promise((found) =>
  server.stdout.on('data', (text) => /http:\/\/127\.0\.0\.1:\d+/.exec(text)?.map(found)),
);

const guest = new Visitor(url);
const holderOf = (token) => new Visitor(url, { authorization: `Bearer ${token}` });
const clients = [];
/** By the token of the seat. */
const receipts = new Map();

async function connect(id, token) {
  const store = { ...memoryStore(), save: async (receipt) => void receipts.set(token, receipt) };
  clients.push(await MatchClient.connect({ server: url, id, token, store }));
  return clients.at(-1);
}

async function sitDown(pairing, tokens) {
  const checkIn = (token) => holderOf(token).ask(`POST /pairings/${pairing}/check-in`);
  await checkIn(tokens.white);
  const { match } = await checkIn(tokens.black);
  return { white: await connect(match, tokens.white), black: await connect(match, tokens.black) };
}

async function invitation(listed) {
  const ticket = await guest.ask('POST /matches', { ...GAME, name: 'Host', listed });
  await connect(ticket.id, ticket.token);
  return ticket;
}

/** One pairing waits, one plays, and the result of the third has not reached the receiver. */
async function hostsPairings() {
  const host = holderOf(serviceKey);
  const pair = () =>
    host.ask('POST /pairings', { ...GAME, dice: 'live', white: { name: 'Cy' }, black: { name: 'Di' } });
  const seatsOf = ({ id, seats }) => ({ pairing: id, white: seats.white.token, black: seats.black.token });
  const [waiting, running, cancelled] = [await pair(), await pair(), await pair()].map(seatsOf);
  await startGame(await sitDown(running.pairing, running));
  await Promise.all([once(receiver, 'request'), host.ask(`POST /pairings/${cancelled.pairing}/cancel`)]);
  return { serviceKey, waiting, running, undelivered: cancelled.pairing };
}

/** A knockout of four: one semi-final is in play, and nobody has come to the other. */
async function tournament(organiser) {
  const terms = { name: 'Cup', format: 'knockout', variant: 'backgammon', lengths: [1], breakSeconds: 0 };
  const { id } = await organiser.ask('POST /tournaments', terms);
  const post = (route, body) => guest.ask(`POST /tournaments/${id}/${route}`, body);
  const tokens = Array.from({ length: 4 }, randomHex);
  await organiser.ask(`POST /tournaments/${id}/check-in`);
  for (const [index, token] of tokens.entries()) {
    await post('entries', { name: `Guest ${index + 1}`, token });
    await post('attend', { token, randomness: randomHex() });
  }
  await organiser.ask(`POST /tournaments/${id}/start`);
  const fixture = (await guest.ask(`GET /tournaments/${id}`)).fixtures.find(({ call }) => call);
  const next = async (seat) => (await post('attend', { token: tokens[fixture[seat] - 1] })).next;
  const [white, black] = [await next('white'), await next('black')];
  await startGame({
    white: await connect(black.match, white.token),
    black: await connect(black.match, black.token),
  });
  return { id, tokens };
}

async function club() {
  const [ann, bob] = [await signUp(url, 'Ann'), await signUp(url, 'Bob')];
  const challenge = async (from, to, rated) =>
    (await from.ask('POST /challenges', { ...GAME, member: to.me.number, rated })).id;
  const accept = async (member, id) => (await member.ask(`POST /challenges/${id}/accept`)).found;

  const { pairing, token: black } = await accept(bob, await challenge(ann, bob, true));
  const { token: white } = (await ann.ask('GET /challenges')).challenges[0].found;
  const resigned = await sitDown(pairing, { white, black });
  await resigned.black.resignMatch();

  const arranged = { host: await hostsPairings(), tournament: await tournament(ann) };
  const challenges = { open: await challenge(ann, bob, false), accepted: await challenge(bob, ann, true) };
  await accept(ann, challenges.accepted);
  const seeker = { ...GAME, name: 'Eve', token: randomHex() };
  await ann.ask('POST /pool', GAME);
  const pool = { seeker, ...(await guest.ask('POST /pool', seeker)).found };
  return { ...arranged, resigned: resigned.white.view.state.terms.id, challenges, pool };
}

const made = {
  // The first release had invitations only.
  ...(exports['./host'] && (await club())),
  // Last, or the one who seeks a game would be seated at the listed one.
  invitations: [await invitation(false), await invitation(true)],
  at: Date.now(),
};
// The clients save their receipts, and the server passes on its last results.
await sleep(2000);
for (const client of clients) await client.close();
await Promise.all([once(server, 'close'), server.kill()]);
receiver.close();
execFileSync(process.execPath, [cli, 'backup', resolve(target, 'backup.gz')], { cwd: home, env });
writeFileSync(join(target, 'made.json'), `${JSON.stringify(made, null, 2)}\n`);
writeFileSync(join(target, 'receipts.json.gz'), gzipSync(JSON.stringify(Object.fromEntries(receipts))));
// Since 0.3 a backup does not hold this key.
copyFileSync(join(home, 'data/keys/sealing.key'), join(target, 'sealing.key'));
rmSync(home, { recursive: true });
