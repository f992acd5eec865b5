// One tab plays the same turns against the computer again and again, while another has matches to review.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { progressFileOf } from '../../src/api/progress.js';
import { button, playUntil, SAVE_KEY } from '../../test/browser/offline-support.js';
import { entryOf, playedMatch } from '../../test/integration/progress/support.js';
import { launchBrowser, openPage, PHONE } from '../../test/support/browser.js';
import { startTestServer } from '../../test/support/server.js';

const BACKLOG = 30;
const GOAL = '.move-list li:nth-child(16) ~ li, .seed-buttons';
/** The last is a control: its table does not say that it is busy, so the reviews go on. */
const CASES = ['nothing to review', 'a backlog', 'a backlog that does not wait'] as const;
type Case = (typeof CASES)[number];

const NEVER_SAY_BUSY = `{
  const { postMessage } = BroadcastChannel.prototype;
  BroadcastChannel.prototype.postMessage = function (word) {
    if (word !== 'busy') postMessage.call(this, word);
  };
}`;

async function playOnce(browser: Browser, url: string, saved: string, backlog: Buffer, which: Case) {
  const waiting: Page = await openPage(browser, `${url}/progress`, PHONE);
  const context = waiting.context();
  await waiting.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE_KEY, saved] as const);
  if (which !== 'nothing to review') {
    const begun = waiting.waitForEvent('worker');
    await waiting
      .locator('[type=file]')
      .setInputFiles({ name: 'backlog', mimeType: 'text/plain', buffer: backlog });
    await begun;
  }
  const table = await context.newPage();
  if (which === 'a backlog that does not wait') await table.addInitScript(NEVER_SAY_BUSY);
  await table.goto(`${url}/offline`);
  await table.locator('[data-movable=true]').first().waitFor();
  // The computer loads, as it does while a person looks at the board.
  await sleep(2000);
  const samples: boolean[] = [];
  const sampler = setInterval(() => samples.push(waiting.workers().length > 0), 20);
  const start = performance.now();
  await playUntil(table, GOAL);
  const ms = performance.now() - start;
  clearInterval(sampler);
  await context.close();
  return { ms, share: samples.filter(Boolean).length / samples.length };
}

export async function measureDevice(
  rounds: number,
): Promise<Record<'times' | 'reviewing', Record<string, number[]>>> {
  const matches = await Promise.all(Array.from({ length: BACKLOG }, (_, seed) => playedMatch(seed + 1)));
  const backlog = Buffer.from(JSON.stringify(progressFileOf(matches.map((match) => entryOf(match)))));
  const [server, browser] = [await startTestServer(), await launchBrowser()];
  const [times, reviewing]: [Record<string, number[]>, Record<string, number[]>] = [{}, {}];
  try {
    // The dice of a saved game are fixed by its seed.
    const first = await openPage(browser, `${server.url}/offline?start`, PHONE);
    await button(first, 'Draw for the first move').click();
    await playUntil(first, '[data-movable=true]');
    const saved = await first.evaluate((key) => localStorage.getItem(key) ?? '', SAVE_KEY);
    await first.context().close();
    for (let round = 0; round < rounds; round++)
      for (const which of CASES) {
        const { ms, share } = await playOnce(browser, server.url, saved, backlog, which);
        times[which] = [...(times[which] ?? []), ms];
        reviewing[which] = [...(reviewing[which] ?? []), share];
      }
  } finally {
    await browser.close();
    await server.close();
  }
  return { times, reviewing };
}
