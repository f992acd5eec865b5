// npm run lies -- [COUNT] [FIRST_SEED]: plays that many generated matches, makes a false complaint for every 25,
// and counts what became of them. Runs over different seeds share nothing, and may go side by side.
import './network.js';
import { ONLINE_SCHEMES } from '../../../src/game/dice/index.js';
import { Complaints } from './complaints.js';
import { schemeFor } from './schemes.js';
import { tryMatch } from './trial.js';

const PROGRESS_EVERY = 250;

const [count = 10_000, firstSeed = 1] = process.argv.slice(2).map(Number);

function printRow(cells, label) {
  console.log(`${cells.map((cell) => String(cell).padStart(8)).join('')}  ${label}`);
}

function printCounts(trials, label) {
  const counts = ONLINE_SCHEMES.map((name) => trials.filter(({ scheme }) => scheme === name).length);
  printRow([...counts, trials.length], label);
}

async function tally(title, total, outcomeOf) {
  const [trials, startedAt] = [[], performance.now()];
  const seconds = () => Math.round((performance.now() - startedAt) / 1000);
  let wrong = 0;
  for (let seed = firstSeed; seed < firstSeed + total; seed++) {
    const outcome = await outcomeOf(seed).catch((error) => {
      console.error(error.cause?.code === 'ERR_ASSERTION' ? error.message : error);
      process.exitCode = 1;
      wrong++;
      return 'WRONG';
    });
    trials.push({ scheme: schemeFor(seed), outcome });
    if (trials.length % PROGRESS_EVERY === 0)
      console.error(`${trials.length} of ${total} ${title} in ${seconds()} s, ${wrong} wrong`);
  }
  console.log(`${total} ${title} from seed ${firstSeed} in ${seconds()} s, ${wrong} wrong`);
  printRow([...ONLINE_SCHEMES, 'all'], '');
  for (const label of new Set(trials.map(({ outcome }) => outcome).sort()))
    printCounts(
      trials.filter(({ outcome }) => outcome === label),
      label,
    );
  printCounts(trials, 'in all');
}

await tally('matches', count, async (seed) => (await tryMatch(seed)).outcome);

// Only now, since a real server cannot run in virtual time.
const complaints = await Complaints.open();
await tally('complaints', Math.ceil(count / 25), (seed) => complaints.try(seed)).finally(() =>
  complaints.close(),
);
