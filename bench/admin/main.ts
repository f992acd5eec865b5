// Search among many stored matches, and a bulk audit and reviews beside live play, on a server process on loopback.
import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import split from 'split2';
import type { MatchPage } from '../../src/api/admin.js';
import type { DiceSurvey } from '../../src/api/audit.js';
import { AdminClient } from '../../src/cli/admin-client.js';
import { createMatch, MatchClient } from '../../src/entry/client.js';
import { RECORD_FORMAT } from '../../src/game/record/match-record.js';
import { openDatabase } from '../../src/server/db/database.js';
import { makeKeyText, parseKeyText } from '../../src/server/keys/key-file.js';
import { randomToken } from '../../src/server/keys/secrets.js';
import { Signer } from '../../src/server/keys/signer.js';
import { verify } from '../../src/verify/index.js';
import { testDatabaseUrl } from '../../test/support/database.js';
import { metric, ServerProcess, steadyPort } from '../../test/support/processes.js';
import { quantile } from '../server/load.js';
import { DAY_OF_WHOLE_MATCHES, matchFrom, playTemplates, storeSummaries, storeWholeMatches } from './fill.js';

const { values } = parseArgs({
  options: { stored: { type: 'string', default: '100000' }, audited: { type: 'string', default: '10000' } },
});
const [stored, audited] = [Number(values.stored), Number(values.audited)];
const SEARCH_ROUNDS = 30;
const SEARCH_TARGET_MS = 100;
const PROBES = 300;

const SEARCHES = {
  'newest page': '',
  'a deep page': `before=${Math.ceil(stored / 10)}`,
  'match number': 'match=17',
  'game number': 'game=17',
  'player, rare': 'player=игрок 17',
  'player, in 18% of matches': 'player=computer',
  'player, unknown': 'player=play',
  'one day, a year back': 'from=2025-06-15&to=2025-06-15',
  'variant and scheme': 'variant=long-nardy&dice=live',
  'state, none found': 'state=playing',
  'verdict failed, none found': 'verdict=failed',
  'verdict unaudited, none found': 'verdict=unaudited&to=2026-05-31',
  'common player and scheme, none found': 'player=computer&dice=live',
};

const spread = (times: number[]): string =>
  `median ${quantile(times, 0.5).toFixed(1)} ms, 95% ${quantile(times, 0.95).toFixed(1)} ms`;
const load = (): string => `load average ${loadavg()[0]?.toFixed(1)}`;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const begunAt = performance.now();
  await work();
  return performance.now() - begunAt;
}

const [dataDir, databaseUrl] = [await mkdtemp(join(tmpdir(), 'fairgammon-bench-')), await testDatabaseUrl()];
const [signingKey, token] = [makeKeyText(), randomToken()];
const signer = new Signer(parseKeyText(signingKey, 'the key'));
const templates = await playTemplates();
const url = `http://127.0.0.1:${await steadyPort()}`;
const admin = new AdminClient({ url, token });

async function fill(): Promise<void> {
  const database = await openDatabase({ url: databaseUrl, dataDir });
  await storeSummaries(database, stored - audited);
  await storeWholeMatches(database, templates, signer, [stored - audited + 1, stored]);
  await database.withSession(async (session) => {
    await session.query(`SELECT setval('matches_number_seq', $1), setval('games_id_seq', $1)`, [stored]);
    await session.query('SELECT recount_dice(ARRAY(SELECT match FROM dice_tallies))');
    await session.query('VACUUM ANALYZE');
  });
  const events = templates.reduce((sum, { events }) => sum + events.length, 0) / templates.length;
  console.log(
    `${databaseUrl ? 'PostgreSQL' : 'Embedded'}: ${stored} matches, ${audited} whole, of ${Math.round(events)} events`,
  );
  await database.close();
}

/** The audit's baseline: the verifier alone, on files that are already in memory. */
async function bareVerifyMs(): Promise<number[]> {
  const times = [];
  for (const template of templates) {
    const [{ entries, archive }] = await matchFrom(template, 1, signer);
    const events = entries.map(({ body }) => JSON.parse(body));
    const heads = entries.flatMap(({ head }) => (head ? [JSON.parse(head)] : []));
    const record = {
      name: 'match.json',
      bytes: Buffer.from(JSON.stringify({ ...RECORD_FORMAT, events, heads })),
    };
    times.push(await timed(() => verify({ files: archive ? [record, archive] : [record] })));
  }
  return times;
}

const residentMiB = async (): Promise<number> =>
  Math.round((await metric(url, 'process_resident_memory_bytes')) / 2 ** 20);
/** Of all the server's threads, the embedded database's too. Other work on the machine changes it little. */
const cpuMs = async (): Promise<number> => 1000 * (await metric(url, 'process_cpu_seconds_total'));

/** Times a player's commands. A line of chat takes a move's way: socket, room, commit, answer. */
async function probe(pauseMs: number, isOver = (): boolean => false): Promise<number[]> {
  const ticket = await createMatch(url, { name: 'Ann', variant: 'backgammon', length: 1 });
  const player = await MatchClient.connect({ server: url, ...ticket });
  const times = [];
  while (times.length < PROBES && !isOver())
    times.push(await sleep(pauseMs).then(() => timed(() => player.chat('hello'))));
  player.close();
  return times;
}

async function measureReviews(): Promise<void> {
  const idle = await probe(50);
  let [match, isProbing] = [stored - audited, true];
  const probing = probe(50, () => match === stored).finally(() => {
    isProbing = false;
  });
  while (isProbing && match < stored)
    await Readable.from(admin.chunks(`/performance?match=${++match}&seat=white`)).toArray();
  console.log(`
Reviews for "Level of play" (${load()})
  a player's command before them: ${spread(idle)}; during them: ${spread(await probing)}`);
}

async function measureAudit(): Promise<void> {
  let done = 0;
  const idle = await probe(50);
  await bareVerifyMs();
  const bare = await bareVerifyMs();

  const day = DAY_OF_WHOLE_MATCHES;
  const [cpuBefore, probing, memory] = [await cpuMs(), probe(500, () => done === audited), [] as number[]];
  const elapsed = await timed(async () => {
    const lines = Readable.from(admin.chunks(`/audit?from=${day}&to=${day}`, {})).pipe(split(JSON.parse));
    for await (const line of lines) {
      if (line.finding) throw new Error(`Match ${line.match} failed: ${JSON.stringify(line.finding)}`);
      if (line.type !== 'match' || ++done % Math.ceil(audited / 10) > 0) continue;
      memory.push(await residentMiB());
      console.error(`${done} audited, ${memory.at(-1)} MiB, ${load()}`);
    }
  });
  if (done !== audited) throw new Error(`Only ${done} of ${audited} matches were audited.`);
  const [cpu, busy] = [((await cpuMs()) - cpuBefore) / done, await probing];
  bare.push(...(await bareVerifyMs()));

  const bareMs = bare.reduce((sum, time) => sum + time) / bare.length;
  console.log(`
Audit of ${done}: ${(elapsed / 1000).toFixed(0)} s, ${((1000 * done) / elapsed).toFixed(1)} a second, ${cpu.toFixed(1)} ms of CPU each (${load()})
  ${(elapsed / done / bareMs).toFixed(2)} times as long as the verifier alone, which takes ${bareMs.toFixed(1)} ms a match
  the server's resident MiB after each tenth: ${memory.join(' ')}
  a player's command before it: ${spread(idle)}; during it: ${spread(busy)}`);
}

/** Each request takes turns with one that is only checked and logged. */
async function measureRequest(request: () => Promise<unknown>): Promise<{ median: number; figures: string }> {
  const [times, baseline]: number[][] = [[], []];
  const cpuBefore = await cpuMs();
  while (times.length < SEARCH_ROUNDS) {
    baseline.push(await timed(() => admin.json('/me')));
    times.push(await timed(request));
  }
  const cpu = ((await cpuMs()) - cpuBefore) / SEARCH_ROUNDS;
  const median = quantile(times, 0.5);
  const ratio = median / quantile(baseline, 0.5);
  return { median, figures: `${spread(times)}, ${ratio.toFixed(1)}x, CPU of both ${cpu.toFixed(0)} ms` };
}

async function measureSearch(): Promise<void> {
  console.log(`\nSearch over HTTP, beside a request that is only checked and logged (${load()})`);
  for (const [name, query] of Object.entries(SEARCHES)) {
    const search = (): Promise<MatchPage> => admin.json(`/matches?${query}`);
    const found = (await search()).matches.length;
    const { median, figures } = await measureRequest(search);
    const isMissed = median >= SEARCH_TARGET_MS;
    console.log(
      `  ${name.padEnd(38)} ${String(found).padStart(2)} found, ${figures}${isMissed ? '  MISSED' : ''}`,
    );
    if (isMissed) process.exitCode = 1;
  }
}

async function measureDiceStatistics(): Promise<void> {
  const survey = (): Promise<DiceSurvey> => admin.json('/dice');
  const { matches } = await survey();
  if (matches < stored - audited) throw new Error(`The dice statistics count only ${matches} matches.`);
  console.log(`Dice statistics of ${matches} matches: ${(await measureRequest(survey)).figures}`);
}

try {
  await fill();
  const server = await ServerProcess.start(dataDir, {
    PORT: new URL(url).port,
    DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
    SIGNING_KEY: signingKey,
    ADMIN_TOKENS: `bench:${token}`,
    AUDIT_SECONDS: '0',
  });
  try {
    await measureSearch();
    await measureDiceStatistics();
    await measureAudit();
    await measureReviews();
  } finally {
    await server.kill('SIGTERM');
  }
} finally {
  await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
}
