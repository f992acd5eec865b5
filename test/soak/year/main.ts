// A year of a site on a moved clock: see docs/storage.md. Run again with the same folder, it goes on after the last whole month.
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { makeScript } from '../../../bench/server/scripts.js';
import { FEWEST_MEMBERS } from './crowd.js';
import { compareMoves, restoreAndAudit } from './ending.js';
import { liveMonth } from './month.js';

const SCRIPTS = 40;
const P99_RATIO = 1.25;

const { values } = parseArgs({
  options: {
    folder: { type: 'string', default: 'data/year' },
    months: { type: 'string', default: '12' },
    members: { type: 'string', default: '300' },
    'matches-a-day': { type: 'string', default: '55' },
    plays: { type: 'string', default: '2' },
    'days-a-step': { type: 'string', default: '1' },
    'all-sealed': { type: 'boolean', default: false },
    'months-only': { type: 'boolean', default: false },
  },
});

function count(option: string, least = 1): number {
  const value = Number(values[option]);
  if (Number.isInteger(value) && value >= least) return value;
  throw new Error(`--${option} takes a whole number, from ${least}.`);
}

const plan = {
  members: count('members', FEWEST_MEMBERS),
  matchesADay: count('matches-a-day', 7),
  daysAStep: count('days-a-step'),
  isAllSealed: values['all-sealed'],
};
const [months, plays] = [count('months'), count('plays')];
const path = (name: string): string => join(resolve(values.folder), name);

async function copySite(from: string, to: string): Promise<string> {
  await rm(path(to), { recursive: true, force: true });
  await cp(path(from), path(to), { recursive: true, filter: (file) => basename(file) !== 'backups' });
  return path(to);
}

await mkdir(path(''), { recursive: true });
const state = existsSync(path('year.json'))
  ? JSON.parse(await readFile(path('year.json'), 'utf8'))
  : { months: [] };
const save = (): Promise<void> => writeFileAtomic(path('year.json'), JSON.stringify(state));
const scripts = await Promise.all(Array.from({ length: SCRIPTS }, (_, seed) => makeScript(seed, 1, plays)));

// A month that was cut off is lived again, from the copy that the one before it left.
if (state.isInMonth) {
  if (state.months.length > 0) await copySite(`month-${state.months.length}`, 'site');
  else await rm(path('site'), { recursive: true, force: true });
}
for (let month = state.months.length + 1; month <= months; month++) {
  state.isInMonth = true;
  await save();
  const before = state.last ?? { now: Date.now(), members: [] };
  const { figures, site } = await liveMonth(path('site'), month, before, plan, scripts);
  await copySite('site', `month-${month}`);
  Object.assign(state, {
    first: state.first ?? site,
    last: site,
    isInMonth: false,
    moves: null,
    restored: null,
  });
  state.months.push(figures);
  await save();
  if (month > 2) await rm(path(`month-${month - 1}`), { recursive: true });
  console.log(JSON.stringify(figures));
}

console.table(
  state.months.map(({ residentMb, ...month }) => ({ ...month, mostResidentMb: Math.max(...residentMb) })),
  ['month', 'played', 'mostResidentMb', 'medianMs', 'p99Ms', 'databaseMb', 'backups', 'backupMb', 'seconds'],
);

if (!values['months-only']) {
  state.moves ??= await compareMoves(
    [
      { ...state.first, dataDir: await copySite('month-1', 'first') },
      { ...state.last, dataDir: await copySite('site', 'last') },
    ],
    scripts,
  );
  await save();
  console.log('Moves, side by side:', state.moves);

  await rm(path('restored'), { recursive: true, force: true });
  state.restored ??= await restoreAndAudit(path('site'), path('restored'), state.last.now);
  await save();
  console.log('The last backup:', state.restored);

  const { played, failed, skipped } = state.restored;
  const isWhole = played === state.months.at(-1).played && failed === 0 && skipped === 0;
  if (!isWhole) console.error('The restored site lacks matches, or has failed its audit.');
  if (state.moves.p99Ratio > P99_RATIO)
    console.error(`The p99 of a move has grown by more than ${P99_RATIO} times.`);
  process.exitCode = isWhole && state.moves.p99Ratio <= P99_RATIO ? 0 : 1;
}
