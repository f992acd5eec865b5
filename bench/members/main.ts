// What a profile, the leaderboard and pairing cost on a site ten times the size, as ratios in one run.
import pg from 'pg';
import { startThrowawayServer } from '../../src/cli/throwaway.js';
import type { RunningServer } from '../../src/server/server.js';
import { testDatabaseUrl } from '../../test/support/database.js';

const SIZES = [10_000, 100_000];
const RESULTS_EACH = 10;
/** One member in this many waits in the pool. */
const SEEKING = 50;
const SAMPLES = 300;

/** Rows as rated matches leave them, without the events, which none of these requests reads. */
async function fill(url: string | undefined, members: number): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`
    INSERT INTO members (name, name_key, password_hash, created_at) SELECT n, n, '', now() FROM generate_series(1, ${members}) n;
    INSERT INTO matches (id, created_at, variant, dice, length, cube, clock, listed, rated, white_token_hash, sealed_password,
        state, white_name, black_name, white_bot, white_member, black_member, winner, end_reason, ended_at)
      SELECT n, now(), 'backgammon', 'live', 5, true, 'standard', true, true, '', '', 'ended', 'a', 'b', false,
        1 + n % ${members}, 1 + floor(random() * ${members}), 'white', 'score', now() FROM generate_series(1, ${members * RESULTS_EACH}) n;
    INSERT INTO rating_points SELECT member, variant, number, 0, 1500, 100, number, 1
      FROM matches, unnest(ARRAY[white_member, black_member]) AS member ON CONFLICT DO NOTHING;
    INSERT INTO ratings SELECT number, 'backgammon', 1200 + random() * 600, 100, 0, 20, 10, false, 1, true FROM members;
    INSERT INTO pairings (id, owner, state, created_at, opens_at, check_in_by, variant, length, dice, cube, clock, private_chat,
        white_name, white_bot, black_bot, white_member, white_ref, white_token_hash, white_seen_at, rating)
      SELECT number, 'queue', 'waiting', now(), now(), now() + interval '1 day', 'backgammon', 1, 'sealed', true, 'standard', true,
        name, false, false, number, 'member:' || number, '', 1e14, random() * 100 FROM members WHERE number % ${SEEKING} = 0;
    ANALYZE`);
  await client.end();
}

const REQUESTS: Record<string, (api: string, sample: number) => Promise<Response>[]> = {
  profile: (api, sample) =>
    ['', '/ratings', '/matches'].map((part) => fetch(`${api}/members/${1 + sample * 31}${part}`)),
  leaderboard: (api) => [fetch(`${api}/ratings/backgammon/leaders`)],
  pairing: (api, sample) => [
    fetch(`${api}/pool`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ variant: 'backgammon', length: 1, token: String(sample).padStart(32, '0') }),
    }),
  ],
};

async function time(asked: Promise<Response>[]): Promise<number> {
  const start = performance.now();
  for (const response of await Promise.all(asked)) {
    const text = await response.text();
    if (!response.ok || text.includes('"found":null')) throw new Error(text);
  }
  return performance.now() - start;
}

const servers: RunningServer[] = [];
for (const size of SIZES) {
  const server = await startThrowawayServer({
    DATABASE_URL: await testDatabaseUrl(),
    REQUESTS_PER_MINUTE: '1000000',
  });
  servers.push(server);
  await fill(server.context.config.DATABASE_URL, size);
}
const rows: Record<string, object> = {};
for (const [name, request] of Object.entries(REQUESTS)) {
  const times: number[][] = [[], []];
  const samples = name === 'pairing' ? SIZES[0] / SEEKING : SAMPLES;
  for (let sample = 0; sample < samples; sample++)
    for (const [index, { url }] of servers.entries())
      times[index].push(await time(request(`${url}/api/v1`, sample)));
  const [small, large] = times.map((taken) => taken.sort((a, b) => a - b)[taken.length >> 1]);
  rows[name] = {
    'ms, small': +small.toFixed(1),
    'ms, ten times that': +large.toFixed(1),
    ratio: +(large / small).toFixed(2),
  };
}
console.table(rows);
await Promise.all(servers.map((server) => server.close()));
