import { defineConfig } from 'vitest/config';
import { noSkipsInCi } from './test/support/no-skips.js';

/** These replace a module or a global. All others share their imports, which take seconds to load. */
const MOCKING = [
  'test/unit/web/translations.test.ts',
  'test/integration/db/{backup,embedded}.test.ts',
  'test/integration/sdk/connection.test.ts',
  'test/unit/game/record/ed25519.test.ts',
  'test/unit/sdk/clock-monitor.test.ts',
  'test/soak/lies/lies.test.ts',
];

export default defineConfig({
  plugins: [noSkipsInCi()],
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
    globalSetup: ['test/support/receipts-folder.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Tests start real databases and browsers; the limits only stop a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    // More than the two cores of CI, since browsers and timers leave one idle half of the time.
    maxWorkers: 4,
  },
});
