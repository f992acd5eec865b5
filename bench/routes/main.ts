// What one address can cost the other matches, route by route. docs/performance.md has the method.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { ADMIN_TOKEN } from '../../test/integration/accounts/support.js';
import { testDatabaseUrl } from '../../test/support/database.js';
import { median, quantile } from '../server/load.js';
import { makeScripts } from '../server/scripts.js';
import { mismatchesIn, requestsFor, routesIn } from './asks.js';
import { startChild } from './child.js';
import { CONTROL, CROWDS, type Scenario } from './crowds.js';
import { Moves } from './moves.js';
import { SERVICE_KEY, Site } from './site.js';
import type { Tally } from './visitor.js';

const MOST_RATIO = 2;
const SITE_FILE = 'site.json';

const command = new Command('npm run bench:routes --')
  .argument('[pattern...]', 'only the routes whose operationId, or the crowds whose name, matches one')
  .option('--seconds <count>', 'of a round', Number, 1.5)
  .option('--retries <count>', 'further pairs of rounds for a route that is over double', Number, 2)
  .option('--pairs <count>', 'pairs of rounds for every route', Number, 1)
  .option('--keep <folder>', 'keeps the filled embedded site there, so that the next run starts from a copy')
  .parse();
const options = command.opts<{ seconds: number; retries: number; pairs: number; keep?: string }>();
const isChosen = (name: string): boolean =>
  command.args.length === 0 || command.args.some((pattern) => RegExp(pattern).test(name));

interface Pair {
  readonly calm: number;
  readonly loaded: number;
  readonly tally: Tally;
  readonly remark: string | undefined;
}

const ratioOf = ({ calm, loaded }: Pair): number => loaded / calm;
const middleOf = (pairs: Pair[]): Pair =>
  pairs.toSorted((a, b) => ratioOf(a) - ratioOf(b))[pairs.length >> 1];

const [folder, databaseUrl] = [await mkdtemp(join(tmpdir(), 'fairgammon-bench-')), await testDatabaseUrl()];
const kept = databaseUrl ? undefined : options.keep;
const isFilled = kept !== undefined && existsSync(join(kept, SITE_FILE));
if (isFilled) await cp(kept, folder, { recursive: true });
const pushService = createServer((_, response) => response.writeHead(201).end())
  .listen(0, '127.0.0.1')
  .unref();
await once(pushService, 'listening');
const pushOrigin = `http://127.0.0.1:${(pushService.address() as AddressInfo).port}`;
const server = await startChild('server.js', [pushOrigin], {
  execArgv: process.env.BENCH_PROFILE ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILE}`] : [],
  // Every limit is at its default. The background audit is off, so that a calm round is calm.
  env: {
    PORT: '0',
    DATA_DIR: folder,
    DATABASE_URL: databaseUrl,
    ADMIN_TOKENS: `ada:${ADMIN_TOKEN}`,
    SERVICE_KEYS: `host:${SERVICE_KEY}`,
    TRUST_PROXY: 'loopback',
    METRICS: 'public',
    ORGANISERS: 'members',
    AUDIT_SECONDS: '0',
    START_SECONDS: '0',
    OFFSET_SECONDS: '3600',
    SETUP_SECONDS: '3600',
  },
});
const site = new Site(server, pushOrigin);
const visitor = await startChild('visitor.ts', [String(site.port)]);
let rounds = 0;

async function measurePair(
  moves: Moves,
  { load, meanwhile, seconds = options.seconds }: Scenario,
): Promise<Pair> {
  // A new address has all its limits, and all of its burst, to spend.
  const round = {
    load: await load(site),
    address: `10.200.${++rounds >> 8}.${rounds & 255}`,
    ms: seconds * 1000,
  };
  // Beforehand, since this process cannot time moves while it hands a large load over.
  await visitor.ask(round);
  await server.ask({});
  const calm = await moves.during(() => sleep(round.ms));
  let answers!: [Tally, string | undefined];
  const loaded = await moves.during(async () => {
    answers = await Promise.all([visitor.ask<Tally>({}), meanwhile?.(site)]);
    await server.ask({});
  });
  return {
    calm: quantile(calm, 0.99),
    loaded: quantile(loaded, 0.99),
    tally: answers[0],
    remark: answers[1],
  };
}

async function measure(moves: Moves, scenario: Scenario): Promise<Pair[]> {
  const pairs: Pair[] = [];
  while (pairs.length < options.pairs) pairs.push(await measurePair(moves, scenario));
  if (ratioOf(middleOf(pairs)) > MOST_RATIO)
    while (pairs.length < options.pairs + options.retries) pairs.push(await measurePair(moves, scenario));
  return pairs;
}

function describe(name: string, pairs: Pair[]): string {
  const { calm, loaded, tally, remark } = middleOf(pairs);
  const remarks = [
    `${tally.answered} answered, the slowest in ${Math.round(tally.slowestMs)} ms`,
    ...Object.entries(tally.refused).map(([code, count]) => `${count} ${code}`),
    ...(remark ? [remark] : []),
    ...(pairs.length > 1 ? [`ratios ${pairs.map((pair) => ratioOf(pair).toFixed(1)).join(' ')}`] : []),
  ];
  const figures = [calm, loaded, loaded / calm].map((figure) => figure.toFixed(1).padStart(7));
  return `${name.padEnd(32)}${figures.join('')}  ${remarks.join('; ')}`;
}

try {
  const routes = routesIn(await (await fetch(`${site.url}/docs/json`)).json());
  const mismatches = mismatchesIn(routes);
  if (mismatches.length > 0) throw new Error(mismatches.join('\n'));
  const scenarios: [string, Scenario][] = [
    ...routes.map((route): [string, Scenario] => [
      route.operationId,
      { load: async () => ['flood', await requestsFor(site, route)] },
    ]),
    ...Object.entries(CROWDS),
  ];
  if (isFilled) await site.resume(JSON.parse(await readFile(join(folder, SITE_FILE), 'utf8')));
  else {
    console.error('Filling the site…');
    await writeFile(join(folder, SITE_FILE), JSON.stringify(await site.fill()));
    if (kept) await cp(folder, kept, { recursive: true });
  }
  const moves = new Moves(site.port, await makeScripts(8, 5));
  // Until every table has been seated, and the server's code is warm.
  while ((await moves.during(() => sleep(2000))).length < 250);
  await sleep(3000);

  console.log(`${'p99 of moves, in ms'.padEnd(32)}   calm loaded  ratio`);
  const [results, loads] = [new Map<string, Pair[]>(), [] as number[]];
  const failed: string[] = [];
  for (const [name, scenario] of scenarios.filter(([name]) => isChosen(name))) {
    try {
      const pairs = await measure(moves, scenario);
      results.set(name, pairs);
      loads.push(loadavg()[0]);
      console.log(describe(name, pairs));
    } catch (error) {
      failed.push(name);
      console.log(`${name.padEnd(32)}${error}`);
    }
  }
  await moves.stop();

  const namesWhere = (test: (pairs: Pair[]) => boolean): string[] =>
    [...results].flatMap(([name, pairs]) => (test(pairs) ? name : []));
  const over = namesWhere((pairs) => ratioOf(middleOf(pairs)) > MOST_RATIO);
  const unanswered = namesWhere((pairs) => pairs.some(({ tally }) => tally.answered === 0));
  failed.push(...unanswered.filter((name) => name !== CONTROL));
  const firsts = [...results.values()].map(([first]) => first);
  const calms = firsts.map(({ calm }) => calm);
  console.log(`
${databaseUrl ? 'PostgreSQL' : 'Embedded'}, ${cpus().length} cores, load average ${median(loads).toFixed(1)} (at most ${Math.max(...loads).toFixed(1)})
Calm p99: median ${median(calms).toFixed(1)} ms, and four in five between ${quantile(calms, 0.1).toFixed(1)} and ${quantile(calms, 0.9).toFixed(1)}
First pairs: median ratio ${median(firsts.map(ratioOf)).toFixed(2)}, and ${firsts.filter((pair) => ratioOf(pair) > MOST_RATIO).length} over double
Over double: ${over.length} of ${results.size}. ${over.join(', ')}`);
  if (failed.length > 0)
    console.log(`Not measured, since they failed or had no answer: ${failed.join(', ')}`);
  process.exitCode = over.length + failed.length > 0 ? 1 : 0;
} finally {
  await Promise.all([visitor.stop(), server.stop()]);
  await rm(folder, { recursive: true });
}
