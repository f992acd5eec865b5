import { Argument, program } from 'commander';
import { killEmbedded, killOneOfThree, killOnPostgres, restartPostgres } from './crashes.js';
import { excessUnderSmallHeap } from './excess.js';
import { countFsyncs } from './fsync.js';
import { hostileClients } from './hostile.js';
import { killUnderPairings } from './pairings.js';
import { type Figures, type Scenario, Stage } from './stage.js';
import { killUnderTournaments } from './tournaments.js';

const SCENARIOS: Record<string, Scenario> = {
  embedded: killEmbedded,
  postgres: killOnPostgres,
  'postgres-restarts': restartPostgres,
  nodes: killOneOfThree,
  pairings: killUnderPairings,
  tournaments: killUnderTournaments,
  hostile: hostileClients,
  excess: excessUnderSmallHeap,
  fsync: countFsyncs,
};

async function run(name: string, isFull: boolean, minutes: number): Promise<void> {
  const stage = new Stage(minutes);
  const startedAt = Date.now();
  let figures: Figures = {};
  try {
    figures = await SCENARIOS[name](stage, isFull);
  } catch (error) {
    stage.require(false, error instanceof Error ? `${error.stack}` : `${error}`);
  }
  const problems = await stage.strike();
  const shown = Object.entries({ ...figures, seconds: Math.round((Date.now() - startedAt) / 1000) })
    .map(([figure, value]) => `${figure} ${Number(value.toFixed(2))}`)
    .join(', ');
  console.log(`${problems.length === 0 ? 'ok' : 'FAILED'} ${name}: ${shown}`);
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}

// Exiting, unlike dying of a signal, takes the servers along.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

await program
  .name('npm run faults --')
  .description('Play matches on real servers while they are killed, cut off and abused.')
  .addArgument(new Argument('[scenarios...]', 'default: all').choices(Object.keys(SCENARIOS)))
  .option('--full', 'a hundred kills under fifty matches, where the default is two under six', false)
  .option('--minutes <n>', 'how long a scenario may go on causing faults', Number, 60)
  .action(async (names: string[], { full, minutes }) => {
    for (const name of names.length > 0 ? names : Object.keys(SCENARIOS)) await run(name, full, minutes);
  })
  .parseAsync();
