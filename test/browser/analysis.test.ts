import { expect, it } from 'vitest';
import { analysisAddress } from '../../src/engine/analysis/address.js';
import { openingPosition } from '../../src/engine/analysis/match-position.js';
import { autoplay, computerStrategy } from '../../src/entry/client.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, PHONE } from '../support/browser.js';
import { untilSaved } from './support/receipts.js';
import { useSite } from './support/site.js';
import { button, MOVABLE } from './support/table.js';

const OPENING_31 = 'XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10';
const rows = (page) => page.locator('.analysis-table tbody tr');
const link = (page, name) => page.getByRole('link', { name, exact: true });

describeInBrowser('the analysis board', () => {
  const site = useSite();

  it('takes an ID on a phone, judges a play of one’s own, and rolls out until it is stopped', async () => {
    const page = await site.open('/analysis', PHONE);
    const give = async (id) => {
      await page.getByLabel('Paste an XGID').fill(id);
      await button(page, 'Open').tap();
    };
    await give(OPENING_31.replace('B-:', 'C-:'));
    await page.getByText('White has 16 checkers').waitFor();
    await give(OPENING_31);
    await button(page, '8/5 6/5').waitFor();
    for (const place of [6, 3]) await page.locator(`[data-place="${place}"]`).tap();
    const tried = rows(page).filter({ hasText: 'tried' });
    expect(await tried.innerText()).toMatch(/^6\/2 .*\(-0\.[2-5]/s);

    await page.reload();
    await tried.waitFor();
    await page.getByLabel('Games in a rollout').selectOption('20736');
    await button(page, 'Roll out').tap();
    await tried.getByText('±').waitFor();
    await site.picture(page, 'analysis-phone');
    await button(page, 'Stop').tap();
    await expect.poll(() => page.workers().length).toBe(1);
    expect(await rows(page).first().innerText()).toMatch(/^8\/5 6\/5.*±0\.\d{3}/s);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  });

  it('sets a position up by hand, and plays it out against the computer', async () => {
    const page = await site.open('/analysis', DESKTOP);
    const point = (number) => page.getByRole('button', { name: `Point ${number}:` });
    await button(page, 'Set up a position').click();
    await button(page, 'Clear the board').click();
    await point(6).click();
    await button(page, 'Analyse').click();
    await page.getByText('Black has no checkers on the board').waitFor();
    await page.getByLabel('Adds black').check();
    await point(24).click();
    await page.getByRole('combobox', { name: 'Match length' }).selectOption('7');
    await page.getByRole('combobox', { name: 'Black’s score' }).selectOption('2');
    await page.getByRole('combobox', { name: /^Cube/ }).selectOption('2');
    await site.picture(page, 'analysis-set-up');
    await button(page, 'Analyse').click();
    // One checker on the 6-point comes off with 27 rolls of 36.
    await page.getByText('75.0%').waitFor();
    expect(page.url()).toContain('XGID=------A-----------------a-:1:1:1:00:0:2:0:7:10');
    await site.picture(page, 'analysis-cube');

    await page.getByRole('combobox', { name: 'Dice' }).selectOption('2-1');
    await link(page, 'Play on as White').click();
    await page.getByText('Your move.').waitFor();
    await site.picture(page, 'analysis-play-on');
    for (const place of [6, 4]) await page.locator(`[data-place="${place}"]`).click();
    await page.getByText('Black wins 2 points').waitFor();
    await page.goBack();
    await button(page, '6/3').waitFor();
  });

  it('analyses long nardy, in Russian', async () => {
    const address = analysisAddress({ ...openingPosition('long-nardy'), roll: [6, 6] });
    const page = await site.open(address, { ...PHONE, locale: 'ru' });
    await button(page, '24/18(2)').waitFor();
    await site.picture(page, 'analysis-nardy');
  });

  it('refuses the position of one’s own online match until that is over', async () => {
    const { page, join } = await site.against(
      { cube: false },
      { ...DESKTOP, preferences: { autoReady: false } },
    );
    const black = await join();
    const playing = autoplay(black, computerStrategy('beginner'));
    const refusal = (tab) => tab.getByText('an online match that you are still playing').waitFor();
    // Before any roll has been saved: the first may be shown before it is.
    await button(page, 'Ready').waitFor();
    await untilSaved(page, { type: 'archive-sealed' });
    const second = await page.context().newPage();
    await second.goto(`${site.server.url}/analysis?id=${OPENING_31}`);
    await refusal(second);
    await second.close();
    await button(page, 'Ready').click();
    await page.locator(MOVABLE).first().waitFor();
    await black.until(({ state }) => state.table.turn === 'white' && state.table.roll !== null);
    const { sides, turn, roll } = black.view.state.table;
    // Black may have won the draw, and moved.
    for (const { seq } of black.view.events.filter(({ type }) => type === 'played'))
      await untilSaved(page, { seq });
    await page.goto(
      site.server.url + analysisAddress({ ...openingPosition('backgammon'), sides, turn, roll }),
    );
    await refusal(page);
    expect(page.workers()).toEqual([]);
    await black.resignMatch();
    await playing;
    await page.reload();
    await button(page, 'Roll out').waitFor();
  });
});
