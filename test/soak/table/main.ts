import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { accessibilityFaults } from '../../support/browser.js';
import { startTestServer } from '../../support/server.js';
import { BROWSERS, pageFor, SETUPS } from './browsers.js';
import { playWholeMatch } from './whole-match.js';

const { values: options } = parseArgs({
  options: {
    browser: { type: 'string', multiple: true, default: Object.keys(BROWSERS) },
    setup: { type: 'string', multiple: true, default: Object.keys(SETUPS) },
    variant: { type: 'string', default: 'backgammon' },
    screens: { type: 'string' },
    motion: { type: 'boolean', default: false },
  },
});

/** As long, and as wide, as names can be. */
const NAMES = ['Wolfeschlegelsteinhausenbergerdo', 'Maximiliana Wilhelmina von Humme'];
/** For the page to follow the server, and for a panel to rise. */
const SETTLING_MS = 700;

/** Checks each kind of screen when it first comes, light and dark, and keeps its pictures if asked to. */
function inspector(page, name, faults) {
  const seen = new Set();
  return async (screen) => {
    if (seen.has(screen)) return;
    seen.add(screen);
    await sleep(SETTLING_MS);
    for (const theme of ['dark', 'light']) {
      await page.evaluate(
        (chosen) => Object.assign(document.documentElement.dataset, { theme: chosen }),
        theme,
      );
      if (options.screens)
        await page.screenshot({ path: join(options.screens, `${name}-${screen}-${theme}.png`) });
      faults.push(...(await accessibilityFaults(page)).map((fault) => `${screen}, ${theme}: ${fault}`));
    }
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) {
      faults.push(`${screen}: wider than the window`);
    }
  };
}

if (options.screens) await mkdir(options.screens, { recursive: true });
const server = await startTestServer({
  START_SECONDS: '3',
  OFFSET_SECONDS: '15',
  REQUESTS_PER_MINUTE: '100000',
});
try {
  for (const browserName of options.browser) {
    const browser = await BROWSERS[browserName]({ isStill: !options.motion });
    try {
      for (const setup of options.setup) {
        const name = `${browserName}-${setup}`;
        const page = await pageFor(browser, SETUPS[setup]);
        const faults = [];
        const match = { ...SETUPS[setup], seed: name, variant: options.variant, names: NAMES };
        const played = await playWholeMatch(page, server.url, {
          ...match,
          look: inspector(page, name, faults),
        });
        await page.browserContext().close();
        faults.push(...played.faults);
        const { taps, turns, ending, verdict } = played;
        const pace = `${taps} gestures in ${turns} turns, ${(taps / turns).toFixed(2)} a turn`;
        console.log([`${name}: ${verdict}, ended by ${ending}, ${pace}`, ...faults].join('\n  '));
        if (verdict !== 'proved' || ending !== 'score' || faults.length > 0) process.exitCode = 1;
      }
    } finally {
      await browser.close();
    }
  }
} finally {
  await server.close();
}
