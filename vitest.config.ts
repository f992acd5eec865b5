import { defineConfig } from 'vitest/config';
import { noSkipsInCi } from './test/support/no-skips.js';

export default defineConfig({
  plugins: [noSkipsInCi()],
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Tests start real databases and browsers; the limits only stop a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
    // The release is built already, and Node loads it as it is.
    server: { deps: { external: [/\/\.cache\/release-/] } },
  },
});
