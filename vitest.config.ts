import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { noSkipsInCi } from './test/support/no-skips.js';
import { eachTestRunsOnce } from './test/support/run-once.js';
import { filesOf, SUITES } from './test/support/suites.js';

/** These replace a module or a global. All others share their imports, which take seconds to load. */
const MOCKING = [
  'test/unit/web/translations.test.ts',
  'test/unit/game/record/ed25519.test.ts',
  'test/unit/sdk/clock-monitor.test.ts',
  'test/operations/backup-file.test.ts',
  'test/operations/embedded.test.ts',
  'test/integration/sdk/connection.test.ts',
  'test/soak/lies/lies.test.ts',
];

/** The build changes its copy of Prisma's runtime, so that is the one to test. */
const SHIPPED_PRISMA = fileURLToPath(new URL('dist/server/db/generated/runtime/client.mjs', import.meta.url));

// `--mode` names a suite. Without it, every test of the files that are named is run.
export default defineConfig(({ mode }) => {
  const files = filesOf(SUITES[mode]);
  return {
    plugins: [noSkipsInCi(), eachTestRunsOnce()],
    resolve: {
      alias: {
        piscina: fileURLToPath(new URL('test/support/shared-threads.ts', import.meta.url)),
        '@prisma/client/runtime/client': SHIPPED_PRISMA,
      },
    },
    test: {
      server: { deps: { external: [/generated\/runtime\//] } },
      projects: [
        {
          extends: true,
          test: {
            name: 'shared',
            include: files.filter((file) => !MOCKING.includes(file)),
            isolate: false,
            setupFiles: ['test/support/quick-signatures.ts'],
          },
        },
        {
          extends: true,
          test: { name: 'isolated', include: files.filter((file) => MOCKING.includes(file)) },
        },
      ],
      testNamePattern: SUITES[mode]?.names,
      // So `npm test` cannot come to lean on a program that this machine happens to have.
      env: mode === 'node' ? { PATH: '', TEST_DATABASE_URL: '' } : {},
      globalSetup: ['test/support/receipts-folder.ts'],
      setupFiles: ['test/support/seed.ts'],
      // Tests make much short-lived garbage, and leave no core idle for collecting it.
      execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'],
      // Tests start real databases and browsers; the limits only stop a hang.
      testTimeout: 300_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 30_000 } },
      // One more than there are cores, since tests also wait. Each worker boots a database and loads the server.
      maxWorkers: Math.min(availableParallelism() + 1, 8),
    },
  };
});
