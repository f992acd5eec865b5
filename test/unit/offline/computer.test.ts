import { relative } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { seededRoll } from '../../../src/game/dice/index.js';
import { VARIANTS } from '../../../src/game/rules/index.js';
import { SAVED_LEVELS } from '../../../src/offline/index.js';
import { computerStrategy } from '../../../src/sdk/computer.js';
import { deviceOf, play } from './play.js';

const SHARED_ROLLS = 4;

const rollsFrom = (seed, count) =>
  Array.from({ length: count }, (_, index) => seededRoll(seed, index + 1).join()).join(' ');

/** Pairs of seeds that give the same first rolls, and others after them. */
function twinSeeds(count) {
  const [seen, twins] = [new Map(), []];
  for (let label = 0; twins.length < count; label++) {
    const seed = deviceOf(label).newSeed();
    const past = rollsFrom(seed, SHARED_ROLLS);
    if (seen.has(past)) twins.push([seen.get(past), seed]);
    seen.set(past, seed);
  }
  return twins;
}

const TWINS = twinSeeds(4);

test.each(VARIANTS.flatMap((variant) => SAVED_LEVELS.map((level) => [variant, level])))(
  'in %s, the %s computer plays the same whatever the dice to come',
  async (variant, level) => {
    /** Every move and double up to the first roll in which the twins differ. */
    const decisionsOn = async (seed) => {
      const { events } = await play({
        settings: { variant, level, length: 5, cube: true },
        device: { now: () => 0, newSeed: () => seed },
        strategy: computerStrategy(level),
        until: ({ dice }) => dice.n > SHARED_ROLLS + 1,
      });
      return events
        .filter(({ type }) => type === 'played' || type === 'doubled')
        .map(({ hash: _, ...event }) => event);
    };
    for (const [seed, twin] of TWINS) {
      expect(rollsFrom(twin, 9)).not.toBe(rollsFrom(seed, 9));
      const decisions = await decisionsOn(seed);
      expect(decisions).not.toEqual([]);
      expect(await decisionsOn(twin)).toEqual(decisions);
    }
  },
);

test('the worker is built from the bot, the rules and the arithmetic of review and analysis, and has no code for a match’s dice', async () => {
  const entry = 'src/web/computer/computer.worker.ts';
  let modules = [];
  await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, minify: false, lib: { entry, formats: ['es'] } },
    plugins: [
      {
        name: 'list-modules',
        buildEnd() {
          modules = [...this.getModuleIds()].map((id) => relative('.', id));
        },
      },
    ],
  });
  expect(modules).toContain('src/engine/bot/play.ts');
  const others = modules
    .filter((path) => !/^src\/(engine\/bot|game\/rules)\//.test(path))
    .map((path) => path.replace(/.*node_modules\//, ''));
  expect(others.sort()).toEqual([
    // A rollout makes up dice of its own from a hash.
    ...['_md', '_u64', 'sha2', 'utils'].map((name) => `@noble/hashes/${name}.js`),
    '@scure/base/index.js',
    ...['analyse', 'analysis', 'match-position', 'mean-outcomes', 'trial'].map(
      (name) => `src/engine/analysis/${name}.ts`,
    ),
    ...['appraisal', 'coach', 'performance', 'report', 'review', 'situation', 'standing'].map(
      (name) => `src/engine/review/${name}.ts`,
    ),
    'src/formats/notation.ts',
    entry,
  ]);
});
