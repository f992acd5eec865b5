import type { Plugin } from 'vite';
import type { Reporter } from 'vitest/node';
import { suitesOf } from './suites.js';

/** Fails a run that comes across a test which no command runs, or which two do. */
export function eachTestRunsOnce(): Plugin {
  const reporter: Reporter = {
    onTestRunEnd(modules) {
      for (const { children, relativeModuleId } of modules) {
        for (const { fullName } of children.allTests()) {
          const suites = suitesOf(relativeModuleId, fullName);
          if (suites.length === 1) continue;
          console.error(
            `Run by ${suites.join(' and ') || 'no suite'}: ${fullName}. See test/support/suites.ts.`,
          );
          process.exitCode = 1;
        }
      }
    },
  };
  return {
    name: 'each-test-runs-once',
    // Called once for each project.
    configureVitest({ vitest, project }) {
      if (project === vitest.projects[0]) vitest.config.reporters.push(reporter);
    },
  };
}
