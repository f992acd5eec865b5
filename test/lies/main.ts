// npm run lies -- [COUNT] [FIRST_SEED]: plays that many generated matches, makes a fifth as many false complaints,
// and counts what became of them.
import './network.js';
import { Complaints } from './complaints.js';
import { tryMatch } from './trial.js';

const [count = 10_000, firstSeed = 1] = process.argv.slice(2).map(Number);

async function tally(title, trials, outcomeOf) {
  const outcomes = new Map();
  for (let done = 0; done < trials; done++) {
    const outcome = await outcomeOf(firstSeed + done).catch((error) => {
      console.error(error.cause?.code === 'ERR_ASSERTION' ? error.message : error);
      process.exitCode = 1;
      return 'WRONG';
    });
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    if (done % 500 === 499) console.error(`${done + 1} ${title}`);
  }
  console.log(`${trials} ${title}, from seed ${firstSeed}`);
  for (const [outcome, times] of [...outcomes].sort())
    console.log(`${String(times).padStart(7)}  ${outcome}`);
}

await tally('matches', count, async (seed) => (await tryMatch(seed)).outcome);

// Only now, since a real server cannot run in virtual time.
const complaints = await Complaints.open();
await tally('complaints', Math.ceil(count / 5), (seed) => complaints.try(seed)).finally(() =>
  complaints.close(),
);
