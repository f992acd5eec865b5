import { afterAll, beforeAll, beforeEach, describe } from 'vitest';
import { NEEDS_POSTGRES, testDatabaseUrl } from '../../support/database.js';
import { newKeys } from '../../support/installation.js';
import { startTestServer } from '../../support/server.js';
import { SETTINGS } from './support.js';

/** Runs the same tests on the embedded database, where `here` and `there` are one node, and on two nodes. */
export function describeOnNodes(tests: (site: { here; there }) => void, options = {}, more = {}) {
  describe.each(['one node', 'two nodes @postgres'])('on %s', (nodes) => {
    const site = { here: undefined, there: undefined };
    beforeAll(async () => {
      const DATABASE_URL = nodes !== 'one node' ? await testDatabaseUrl() : undefined;
      if (nodes !== 'one node' && !DATABASE_URL) return;
      const settings = { ...SETTINGS, ...newKeys(), DATABASE_URL, ...more };
      site.here = await startTestServer(settings, options);
      site.there = DATABASE_URL ? await startTestServer(settings, options) : site.here;
    });
    beforeEach((context) => context.skip(!site.here, NEEDS_POSTGRES));
    afterAll(() => Promise.all([site.here?.close(), site.there?.close()]));
    tests(site);
  });
}
