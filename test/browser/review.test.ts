import { expect, it } from 'vitest';
import { autoplay, computerStrategy, memoryStore } from '../../src/entry/client.js';
import { fileOfReceipt } from '../../src/web/online/receipt-file.js';
import { SHORT_MATCH } from '../integration/review/support.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, PHONE } from '../support/browser.js';
import { playUntil as playOffline, SAVE_KEY } from './offline-support.js';
import { useSite } from './support/site.js';
import { button, playUntil, resignMatch } from './support/table.js';

const HEADLINE = /The dice gave .* of this match/;
const MOVE_IN_QUESTION = '[data-action=undo] ~ [data-action=yes]';

function isBoardWhole(page) {
  return page.locator('.board').evaluate((board) => {
    const { top, left, bottom, right } = board.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

describeInBrowser('the review', () => {
  const site = useSite();

  it.each([
    ['desktop', { viewport: { width: 1440, height: 900 } }],
    ['phone', PHONE],
  ])('takes a file on a %s, and shows its worst decision', async (device, options) => {
    const page = await site.open('/review', {
      ...options,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const give = (text) =>
      page
        .locator('input[type=file]')
        .setInputFiles({ name: 'a.mat', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await give(SHORT_MATCH.replace('13/11 6/5', '13/10 6/5'));
    await page.getByText('played “21: 13/10 6/5”. That breaks the rules, but it stood').waitFor();
    await page.goBack();
    await give(Buffer.from(SHORT_MATCH.replaceAll('Ann', 'Zoë'), 'latin1'));
    await page.getByText('its encoding is not UTF-8').waitFor();
    await give(SHORT_MATCH);
    await page.getByText(HEADLINE).waitFor();
    await page.getByText('A match from another site or program has no proof of its dice.').waitFor();
    await page.getByText(/50% at the start, \+\d\d?% from luck/).waitFor();
    await page.locator('[data-figure=pr]').getByText('Distracted').first().waitFor();
    expect(await isBoardWhole(page)).toBe(true);
    await button(page, 'XGID').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^XGID=/);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    await site.picture(page, `review-${device}`);

    await page.getByRole('button', { name: /^1-1: / }).click();
    expect(await isBoardWhole(page)).toBe(true);
    await page.getByRole('link', { name: 'Analyse' }).click();
    await page.getByRole('row', { name: /8\/7\(2\) 6\/5\(2\) tried/ }).waitFor();
    await page.goBack();
    await page.reload();
    await page.locator('.review-comment', { hasText: '1-1: ' }).waitFor();
  });

  it('is one tap from an online result, and no help is offered before it', async () => {
    const store = memoryStore();
    const { id, page, join } = await site.against({ cube: false }, DESKTOP, { store });
    const workers = [];
    page.on('worker', (worker) => workers.push(worker.url()));
    const black = await join();
    const playing = autoplay(black, computerStrategy('beginner'));
    await button(page, 'Ready').click();
    await black.until(({ state }) => state.stage === 'play');
    await playUntil([page], () => black.view.state.table.turnsPlayed >= 4);
    expect(await button(page, 'Hint').count()).toBe(0);
    const other = await page.context().newPage();
    await other.goto(`${site.server.url}/review`);
    const buffer = Buffer.from(fileOfReceipt(await store.load(id)).text);
    await other.locator('input[type=file]').setInputFiles({ name: 'r.json', mimeType: 'text/plain', buffer });
    await other.getByText('This match is still being played').waitFor();
    await other.close();
    expect(workers.filter((url) => url.includes('computer'))).toEqual([]);
    await black.resignMatch();
    await playing;
    await page.getByText(/entered in the public log as number \d+/i).waitFor();
    await page.getByText(/^Proved: every throw/).waitFor();
    await site.picture(page, 'result');
    await button(page, 'Review the match').click();
    await page.getByText(/your errors cost/).waitFor();
    await site.picture(page, 'review-online');
    await page.goBack();
    await button(page, 'Review the match').waitFor();
    await page.goto(`${site.server.url}/log`);
    await page.locator('details', { hasText: 'fairgammon log watch' }).locator('summary').click();
    await page.getByText('fairgammon log watch').waitFor();
    await site.picture(page, 'log');
  });

  it('warns of a blunder offline, notes the help, and reviews the match', async () => {
    const page = await site.open('/offline?start', { ...DESKTOP, preferences: { warnOfBlunders: true } });
    await button(page, 'Draw for the first move').click();
    // Always moving the rearmost checker, a blunder is not far off.
    await playOffline(page, MOVE_IN_QUESTION);
    const saved = () => page.evaluate((key) => JSON.parse(localStorage.getItem(key)).events, SAVE_KEY);
    // A match with no move has no review, and the blunder may be the very first.
    if (!(await saved()).some(({ type }) => type === 'played')) {
      await button(page, 'Yes, play it').click();
      await button(page, 'Yes, play it').waitFor({ state: 'hidden' });
      await playOffline(page, MOVE_IN_QUESTION);
    }
    await page.getByText('That looks like a blunder').waitFor();
    await site.picture(page, 'blunder');
    const before = await saved();
    await button(page, 'Undo').click();
    expect(await saved()).toEqual(before);

    await resignMatch(page);
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await button(page, 'Copy everything').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Help: /m);
    await button(page, 'Review the match').click();
    await page.getByText(HEADLINE).waitFor();
  });
});
