import { afterAll, beforeAll, expect, test } from 'vitest';
import { getMatchFile } from '../../../src/entry/client.js';
import { rematchOf } from '../../../src/sdk/view.js';
import { clientInTest } from '../../support/installation.js';
import { startTestServer } from '../../support/server.js';
import { KEYS, REQUEST, SERVICE_KEYS, seatsOf } from '../seating/support.js';
import { holdTournament, invite, meet, SETTINGS, seekTogether, signUp, sitDown, Visitor } from './support.js';

let server, url, ann, bob, cleo;

beforeAll(async () => {
  server = await startTestServer({ ...SETTINGS, SERVICE_KEYS });
  url = server.url;
  [ann, bob, cleo] = [await signUp(url, 'Ann'), await signUp(url, 'Boris'), await signUp(url, 'Cleo')];
});
afterAll(() => server.close());

const connect = ({ id, token }) => clientInTest({ server: url, id, token });

async function byInvitation(host, terms = {}) {
  const { id, white, black } = await invite(host, bob, terms);
  return { id, white: await connect(white), black: await connect(black), token: white.token };
}

async function byHost(terms = {}) {
  const host = new Visitor(url, { authorization: `Bearer ${KEYS.club}` });
  return sitDown(
    url,
    Object.values(seatsOf(url, await host.ask('POST /pairings', { ...REQUEST, ...terms }))),
  );
}

async function byRematch(terms = {}) {
  const { white, black, token } = await byInvitation(ann, terms);
  await white.resignMatch();
  await Promise.all([white.offerRematch(), black.offerRematch()]);
  const id = rematchOf(await white.until(rematchOf));
  return { id, white: await connect({ id, token }) };
}

async function byTournament() {
  const { start, attend } = await holdTournament(url, [ann, bob, cleo]);
  const [one, other] = await start();
  await attend(one);
  const { match: id, token } = (await attend(other)).next;
  return { id, white: await connect({ id, token }) };
}

/** What reaches a spectator who was there all along, one who comes afterwards, and the match's public files. */
async function overheardAt({ id, white, close }) {
  const early = await connect({ id });
  await white.chat('between us');
  await white.resignMatch();
  await early.until(({ state }) => state.stage === 'ended');
  const late = await connect({ id });
  close?.();
  const files = await Promise.all(['record', 'log', 'mat'].map((file) => getMatchFile(url, id, file)));
  return [early.view, late.view, files].map((seen) => JSON.stringify(seen).includes('between us'));
}

test.each([
  ['an invitation', () => byInvitation(new Visitor(url))],
  ['the lobby', () => byInvitation(ann, { listed: true })],
  ["a program's match", async () => byInvitation(await ann.program(), { listed: true })],
  ['Play anyone', async () => sitDown(url, await seekTogether(ann, bob))],
  ['a challenge', () => meet(ann, bob)],
  ['a tournament', byTournament],
  ['a host', () => byHost()],
  ['a rematch', () => byRematch()],
])('the chat of a match that came by %s is private', async (_, begin) => {
  expect(await overheardAt(await begin())).toEqual([false, false, false]);
});

test.each([
  ['an invitation', (terms) => byInvitation(ann, terms)],
  ['a host', byHost],
  ['a rematch', byRematch],
])('spectators read the chat if %s asks for that, and the files still lack it', async (_, begin) => {
  expect(await overheardAt(await begin({ privateChat: false }))).toEqual([true, true, false]);
});
