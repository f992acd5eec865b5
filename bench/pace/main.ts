// npm run bench:pace -- [MATCHES]: how long two phones on a slow link wait for their dice, sealed beside classic.
import type { Browser, Page } from 'playwright-core';
import { createMatch } from '../../src/entry/client.js';
import type { OnlineScheme } from '../../src/game/dice/index.js';
import { MOVABLE, pressNext } from '../../test/browser/support/table.js';
import { launchBrowser, openPage, PHONE } from '../../test/support/browser.js';
import { startTestServer } from '../../test/support/server.js';
import { median } from '../server/load.js';
import { slowLink } from './slow-link.js';

const DELAY_MS = 100;
const ROLLS_IN_MATCH = 4;
/** The table ignores taps on a button that has only just appeared. */
const TAP_GUARD_MS = 700;
const MATCHES = Number(process.argv[2] ?? 5);
const SCHEMES = ['classic', 'sealed'] as const;
const ROLL = '.actions [aria-keyshortcuts=R][aria-disabled=false]';

interface Waits {
  /** From the guest's tap on "Sit down" until their page shows the draw, with nothing else touched. */
  readonly firstDice: number;
  /** From a tap on Roll until the page shows the dice. */
  readonly rolls: number[];
}

/** Presses a control inside the page, and times the first frame that has an element which was not there. */
function timeFrom(page: Page, control: string, awaited: string): Promise<number> {
  return page.evaluate(
    async ([control, awaited]) => {
      const start = performance.now();
      document.querySelector<HTMLElement>(control)?.click();
      while (!document.querySelector(awaited)) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    },
    [control, awaited] as const,
  );
}

async function nextRoller(pages: readonly Page[]): Promise<Page> {
  for (;;) {
    for (const page of pages) {
      if (await page.locator(ROLL).count()) return page;
      if (await page.locator(`${MOVABLE}, [aria-keyshortcuts=C][aria-disabled=false]`).count())
        await pressNext(page);
      await page.waitForTimeout(50);
    }
  }
}

async function play(browser: Browser, server: string, link: string, dice: OnlineScheme): Promise<Waits> {
  const { id, token, invite } = await createMatch(server, {
    name: 'Ann',
    variant: 'backgammon',
    length: 1,
    dice,
  });
  const phone = { ...PHONE, preferences: { name: 'Bob', autoRoll: false } };
  const host = await openPage(browser, `${link}/m/${id}#token=${token}`, phone);
  const guest = await openPage(browser, `${link}/m/${id}#invite=${invite}`, phone);
  await host.getByText('Waiting for an opponent').waitFor();
  if (dice === 'classic') await guest.getByLabel('I trust my opponent').check();
  await guest.getByRole('button', { name: 'Sit down and play' }).waitFor();
  // As long as it takes to read the terms.
  await guest.waitForTimeout(2000);
  const firstDice = await timeFrom(guest, 'form [type=submit]', '.draw-card');
  const rolls: number[] = [];
  while (rolls.length < ROLLS_IN_MATCH) {
    const roller = await nextRoller([host, guest]);
    await roller.waitForTimeout(TAP_GUARD_MS);
    rolls.push(await timeFrom(roller, ROLL, '[data-action=undo]'));
  }
  await Promise.all([host, guest].map((page) => page.context().close()));
  return { firstDice, rolls };
}

const server = await startTestServer({ START_SECONDS: '3' });
const [link, browser] = [await slowLink(server.url, DELAY_MS), await launchBrowser()];
const waits: Record<(typeof SCHEMES)[number], Waits[]> = { classic: [], sealed: [] };
try {
  for (let match = 0; match < MATCHES; match++)
    for (const dice of SCHEMES) waits[dice].push(await play(browser, server.url, link.url, dice));
} finally {
  await browser.close();
  link.close();
  await server.close();
}

const firstDiceOf = (dice: keyof typeof waits): number =>
  median(waits[dice].map(({ firstDice }) => firstDice));
for (const dice of SCHEMES) {
  const rolls = waits[dice].flatMap((match) => match.rolls);
  const [usual, longest, first] = [median(rolls), Math.max(...rolls), firstDiceOf(dice)].map(Math.round);
  console.log(`${dice}: a roll takes ${usual} ms (at most ${longest}), and the first dice ${first} ms`);
}
console.log(
  `First dice, sealed over classic: ${(firstDiceOf('sealed') / firstDiceOf('classic')).toFixed(2)}`,
);
