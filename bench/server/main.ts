import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { CONTENDER_NAMES, type ContenderName, withServer } from './contenders.js';
import { longMatch, storedHistory } from './growth.js';
import { latency } from './latency.js';
import { scale } from './scale.js';
import { makeScripts } from './scripts.js';
import { storage } from './storage.js';
import { throughput } from './throughput.js';
import { verification } from './verification.js';

const PARTS = ['throughput', 'latency', 'scale', 'idle', 'growth', 'storage', 'verify'] as const;
const IDLE_MS = 45_000;

const options = new Command('npm run bench --')
  .addOption(new Option('--only <part...>', 'run only these').choices(PARTS).default(PARTS, 'all'))
  .addOption(
    new Option('--servers <name...>', 'whose throughput')
      .choices(CONTENDER_NAMES)
      .default(CONTENDER_NAMES, 'all'),
  )
  .option('--repeats <count>', 'runs to take the median of', Number, 3)
  .parse()
  .opts<{ only: string[]; servers: ContenderName[]; repeats: number }>();

async function part<Result>(
  name: (typeof PARTS)[number],
  measure: () => Promise<Result>,
): Promise<Result | undefined> {
  if (!options.only.includes(name)) return undefined;
  console.error(`Measuring ${name}…`);
  return measure();
}

const machine = {
  cpu: cpus()[0]?.model,
  cores: cpus().length,
  node: process.version,
  loadAtStart: loadavg()[0],
};
const scripts = await makeScripts(40, 5);
const { repeats } = options;

const rates = await part('throughput', () => throughput(scripts, repeats, options.servers));
const latencies = await part('latency', async () => ({
  relay: await latency('relay', scripts, repeats),
  postgres: await latency('postgres', scripts, repeats),
  embedded: await latency('embedded', scripts, repeats),
}));
const scales = await part('scale', async () => ({
  colyseus: await scale('colyseus', scripts),
  postgres: await scale('postgres', scripts),
}));
const idleMb = await part('idle', () =>
  withServer('embedded', async (server) => {
    await sleep(IDLE_MS);
    return (await server.read('cpu')).rss / 2 ** 20;
  }),
);
const growth = await part('growth', async () => ({
  longMatch: await longMatch(scripts, await makeScripts(10, 25)),
  storedHistory: await storedHistory(scripts),
}));
const stored = await part('storage', storage);
const verify = await part('verify', verification);

const over = (one?: number, other?: number): number | undefined => one && other && one / other;
const rateOver = (other: ContenderName, own: ContenderName = 'postgres'): number | undefined =>
  over(rates?.[own]?.actionsPerSecond, rates?.[other]?.actionsPerSecond);
const ratios = {
  colyseus: rateOver('colyseus'),
  boardgameIo: rateOver('boardgameIo'),
  boardgameIoOnPostgres: rateOver('boardgameIoOnPostgres'),
  floor: rateOver('floor'),
  embeddedVsPostgres: rateOver('postgres', 'embedded'),
  p99EmbeddedVsPostgres: over(latencies?.embedded.p99Ms, latencies?.postgres.p99Ms),
  cpuAt5000Over500: over(scales?.postgres.microsAt5000, scales?.postgres.microsAt500),
  idleMemoryVsColyseus: over(scales?.postgres.rssKbPerRoom, scales?.colyseus.rssKbPerRoom),
  idleCpuVsColyseus: over(scales?.postgres.pingedCpuPercent, scales?.colyseus.idleCpuPercent),
};
const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toFixed(3)) : value;
const results = JSON.stringify(
  {
    ratios,
    machine,
    throughput: rates,
    latency: latencies,
    scale: scales,
    idleMb,
    growth,
    storage: stored,
    verify,
  },
  rounded,
  2,
);
writeFileSync(new URL('../results.json', import.meta.url), `${results}\n`);
console.log(results);
