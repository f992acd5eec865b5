import { vi } from 'vitest';
import { createMatch, MatchClient, memoryStore } from '../../../src/entry/client.js';
import { linkTo } from '../../../src/game/record/chain.js';
import { playOut, seatPlayers } from '../../support/players.js';
import { startTestServer } from '../../support/server.js';

export const TOKEN = 'the-token-of-the-test-admin-0123456789';

/** A server whose background audit is off, and short ways to its admin API and its database. */
export async function startConsole(settings = {}, options = {}) {
  const server = await startTestServer(
    { ADMIN_TOKENS: `ada:${TOKEN}`, AUDIT_SECONDS: '0', ...settings },
    options,
  );
  const request = (path, body = undefined, token = TOKEN) =>
    fetch(`${server.url}/api/v1/admin${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    });
  const json = async (path, body = undefined) => (await request(path, body)).json();
  const audit = async (query = '') =>
    (await (await request(`/audit${query}`, {})).text()).trim().split('\n').map(JSON.parse);
  const sql = (text, ...values) => server.context.database.prisma.$queryRawUnsafe(text, ...values);
  return { ...server, request, json, audit, sql };
}

export async function playMatch(server, settings = {}, options = {}) {
  const players = await seatPlayers(server.url, settings, options);
  await playOut(players, 1, { doubles: 0, haste: 0 });
  players.close();
  return { ...players, number: players.tickets.white.number };
}

/** The quickest way to a finished match. */
export async function cancelledMatch(server, settings = {}) {
  const ticket = await createMatch(server.url, {
    name: 'Ann',
    variant: 'backgammon',
    length: 1,
    ...settings,
  });
  const client = await MatchClient.connect({ server: server.url, store: memoryStore(), ...ticket });
  await client.resignMatch();
  client.close();
  return ticket;
}

/** Waits for the notes that closed sockets leave, so that nothing is written during a test. */
export async function untilQuiet({ sql }) {
  const seated = `SELECT coalesce(sum(CASE body::json->>'type' WHEN 'connected' THEN 1 WHEN 'disconnected' THEN -1 END), 0)::int
    FROM entries WHERE seq IS NULL`;
  await vi.waitUntil(async () => (await sql(seated))[0].coalesce === 0, 30_000);
}

const TABLES = [
  'matches',
  'entries',
  'games',
  'archives',
  'sequences',
  'public_keys',
  'audits',
  'dice_tallies',
  'dice_totals',
  'suspects',
  'log_leaves',
];

/** Copies the tables, and gives a function that puts them back. */
export async function snapshot({ sql }) {
  for (const table of TABLES) await sql(`CREATE TABLE kept_${table} AS TABLE ${table}`);
  return async () => {
    for (const table of TABLES) {
      await sql(`DELETE FROM ${table}`);
      await sql(`INSERT INTO ${table} TABLE kept_${table}`);
    }
  };
}

/** Changes one stored event and nothing else. */
export async function alterEvent({ sql }, number, event, change) {
  const body = JSON.stringify({ ...event, ...change });
  await sql('UPDATE entries SET body = $1 WHERE match = $2 AND seq = $3', body, number, event.seq);
}

/** Changes an event as a careful forger would: hashes all that follows afresh and, given a key, signs it too. */
export async function forgeEvent({ sql }, number, event, change, signer = undefined) {
  const rows = await sql('SELECT body, head FROM entries WHERE match = $1 AND seq > 0 ORDER BY seq', number);
  let previous = JSON.parse(rows[event.seq - 2].body).hash;
  const forged = rows.slice(event.seq - 1).map(({ body, head }) => {
    const { hash: _, ...stored } = JSON.parse(body);
    const { hash, json } = linkTo(previous, stored.seq === event.seq ? { ...stored, ...change } : stored);
    previous = hash;
    const signed = head && signer?.sign({ match: JSON.parse(head).match, seq: stored.seq, hash });
    return { seq: stored.seq, body: json, head: signed ? JSON.stringify(signed) : head };
  });
  await sql(
    `UPDATE entries SET body = forged.body, head = forged.head
     FROM json_to_recordset($1::json) AS forged(seq int, body text, head text)
     WHERE match = $2 AND entries.seq = forged.seq`,
    JSON.stringify(forged),
    number,
  );
}

export const upload = (name, content) => ({
  name,
  base64: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)).toString('base64'),
});
