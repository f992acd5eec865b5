// npm run lies:site -- [COUNT] [FIRST_SEED] [tournaments | ratings]: doctors what a site has published that many
// times, and counts what the checks made of it.
import { LRUCache } from 'lru-cache';
import { checkSignaturesWith, satisfiesEquation } from '../../../../src/game/record/ed25519.js';
import * as ratings from '../ratings/trial.js';
import * as tournaments from '../tournaments/trial.js';
import { openSite } from './site.js';

const AT_ONCE = 6;
const [count = 10_000, firstSeed = 1] = process.argv.slice(2, 4).map(Number);
const site = await openSite();
const trials = { ratings: await ratings.prepare(site), tournaments: await tournaments.prepare(site) };
await site.close();

// Most signatures are the same in every trial.
const answers = new LRUCache({
  max: 10_000,
  memoMethod: (_id, _stale, { context }) => satisfiesEquation(...context),
});
checkSignaturesWith((...signed) =>
  answers.memo(`${signed[0]} ${signed[2]} ${Buffer.from(signed[1]).toString('hex')}`, { context: signed }),
);

const outcomes = new Map();
let [next, end, wrongs] = [firstSeed, firstSeed + count, 0];
// An interrupted run still gives its counts.
process.once('SIGINT', () => {
  end = Math.min(end, next);
});

async function tryOn() {
  for (let seed = next++; seed < end; seed = next++) {
    const subject = process.argv[4] ?? (seed % 2 ? 'tournaments' : 'ratings');
    const { actor, told, outcome, wrong } = await trials[subject](seed).catch((error) => ({
      wrong: error.stack,
    }));
    if (wrong) console.error(`${subject}, seed ${seed}, ${actor} ${told?.join(', and ')}: ${wrong}`);
    const line = `${subject}, ${actor}: ${wrong ? 'WRONG' : outcome}`;
    outcomes.set(line, (outcomes.get(line) ?? 0) + 1);
    wrongs += Number(!!wrong);
    if (seed % 500 === 0) console.error(`seed ${seed}`);
  }
}

await Promise.all(Array.from({ length: AT_ONCE }, tryOn));
console.log(`${end - firstSeed} trials, from seed ${firstSeed}`);
for (const [outcome, times] of [...outcomes].sort()) console.log(`${String(times).padStart(7)}  ${outcome}`);
process.exit(wrongs > 0 ? 1 : 0);
