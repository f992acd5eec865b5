import type { Plugin } from 'vite';
import type { Reporter, TestCase, TestModule } from 'vitest/node';

/**
 * On a developer's machine a test may skip for want of a program or a data set. In CI that fails the run,
 * however the test skipped. MAY_SKIP is a regular expression for the reasons that one CI cannot help.
 */
export function noSkipsInCi({ CI, MAY_SKIP } = process.env): Plugin {
  return {
    name: 'no-skips-in-ci',
    // Added here, since --reporter would replace one in the configuration.
    configureVitest({ vitest: { config } }) {
      if (CI === 'true') config.reporters.push(skipReporter(config.testNamePattern, MAY_SKIP));
    },
  };
}

function skipReporter(chosen: RegExp | undefined, excuse: string | undefined): Reporter {
  const isChosen = ({ fullName }: TestCase) => chosen?.test(fullName.replaceAll(' > ', ' ')) ?? true;
  return {
    onTestRunEnd(modules: readonly TestModule[]) {
      for (const test of modules
        .flatMap(({ children }) => [...children.allTests('skipped')])
        .filter(isChosen)) {
        const { note = 'no reason given' } = test.result();
        const excused = excuse && new RegExp(excuse).test(note);
        console.error(`${excused ? 'Not run here' : 'CI may not skip'}: ${test.fullName} (${note})`);
        if (!excused) process.exitCode = 1;
      }
    },
  };
}
