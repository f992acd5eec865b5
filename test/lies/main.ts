// npm run lies -- [COUNT] [FIRST_SEED]: tells that many generated lies to real clients, and counts what became of them.
import { tryLie } from './trial.js';

const AT_ONCE = 6;
const [count = 10_000, firstSeed = 1] = process.argv.slice(2).map(Number);
const outcomes = new Map();
let [seed, told, passed] = [firstSeed, 0, 0];

async function tellLies() {
  while (told < count) {
    const { outcome } = await tryLie(seed++).catch((error) => {
      console.error(error);
      passed++;
      return { outcome: 'WRONG VERDICT' };
    });
    if (outcome === 'untold') continue;
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    if (++told % 500 === 0) console.error(`${told} lies`);
  }
}

await Promise.all(Array.from({ length: AT_ONCE }, tellLies));
console.log(`${told} lies, from seeds ${firstSeed} to ${seed - 1}`);
for (const [outcome, times] of [...outcomes].sort()) console.log(`${String(times).padStart(7)}  ${outcome}`);
process.exit(passed > 0 ? 1 : 0);
