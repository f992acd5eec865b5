import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { Command, Option } from 'commander';
import { longMatch, storedHistory } from './growth.js';
import { latency } from './latency.js';
import { neighbours } from './neighbours.js';
import { scale } from './scale.js';
import { makeScript, makeScripts } from './scripts.js';
import { storage } from './storage.js';
import { throughput } from './throughput.js';
import { verification } from './verification.js';

const PARTS = ['throughput', 'latency', 'scale', 'growth', 'storage', 'neighbours', 'verify'] as const;

const options = new Command('npm run bench --')
  .addOption(new Option('--only <part...>', 'run only these').choices(PARTS).default(PARTS, 'all'))
  .option('--repeats <count>', 'runs to take the median of', Number, 3)
  .parse()
  .opts<{ only: string[]; repeats: number }>();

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

const rates = await part('throughput', () => throughput(scripts, repeats));
const latencies = await part('latency', async () => ({
  relay: await latency('relay', scripts, repeats),
  postgres: await latency('postgres', scripts, repeats),
  embedded: await latency('embedded', scripts, repeats),
}));
const scales = await part('scale', async () => ({
  colyseus: await scale('colyseus', scripts),
  postgres: await scale('postgres', scripts),
}));
const growth = await part('growth', async () => ({
  longMatch: await longMatch(scripts, await makeScripts(10, 25)),
  storedHistory: await storedHistory(scripts),
}));
const stored = await part('storage', storage);
const p99BesideNuisance = await part('neighbours', async () =>
  neighbours(scripts, await makeScript(0, 25), repeats),
);
const verify = await part('verify', verification);

const ratios = {
  colyseus: rates && rates.postgres.actionsPerSecond / rates.colyseus.actionsPerSecond,
  boardgameIo: rates && rates.postgres.actionsPerSecond / rates.boardgameIo.actionsPerSecond,
  signedOverUnsigned: rates && rates.signed.actionsPerSecond / rates.postgres.actionsPerSecond,
  overRelease: rates && rates.postgres.actionsPerSecond / rates.released.actionsPerSecond,
  embeddedVsPostgres: rates && rates.embedded.actionsPerSecond / rates.postgres.actionsPerSecond,
  idleMemoryVsColyseus: scales && scales.postgres.rssKbPerRoom / scales.colyseus.rssKbPerRoom,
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
    growth,
    storage: stored,
    p99BesideNuisance,
    verify,
  },
  rounded,
  2,
);
writeFileSync(new URL('../results.json', import.meta.url), `${results}\n`);
console.log(results);
