import { expect, it } from 'vitest';
import { PASSWORD, SETTINGS } from '../integration/accounts/support.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, download, PHONE } from '../support/browser.js';
import { useSite } from './support/site.js';
import { button, goTo, resignMatch } from './support/table.js';

describeInBrowser('a tournament', () => {
  const site = useSite({ ...SETTINGS, ORGANISERS: 'members' });
  async function isSound(page, name) {
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize().width,
    );
    await site.picture(page, `tournament-${name}`);
  }
  async function act(page, control, reason) {
    await control.click();
    await page.getByLabel('The reason').fill(reason);
    await button(page, 'Confirm').click();
    await page.getByRole('paragraph').getByText(reason).waitFor();
  }

  it('of four runs from a pasted list to its verdict', async () => {
    const desk = await site.open('/account', DESKTOP);
    await desk.getByRole('radio', { name: 'Sign up' }).check();
    await desk.getByLabel('Name').fill('Olga');
    await desk.getByLabel('New password').fill(PASSWORD);
    await button(desk, 'Create the account').click();
    await button(desk, 'I have saved them').click();
    await desk.getByRole('link', { name: 'Tournaments' }).click();
    await desk.getByRole('link', { name: 'Create a tournament' }).click();
    await desk.getByLabel('Name', { exact: true }).fill('Friday at the club');
    await desk.getByLabel('Match length in each round').fill('1, 3');
    await desk.getByLabel('Break before a match').selectOption('No break');
    await isSound(desk, 'new');
    await button(desk, 'Create, and open entries').click();
    await button(desk, 'Paste a list of names').click();
    await desk
      .getByLabel('Names', { exact: true })
      .fill('Name\tPaid\nAnn\tyes\nBoris\tno\nВера\tyes\nDan\tyes');
    await button(desk, 'Add').click();
    await desk.getByText('Players: 4').waitFor();
    await isSound(desk, 'entries');

    const id = desk.url().split('/').at(-1);
    const players = {};
    for (const name of ['Ann', 'Boris', 'Вера', 'Dan']) {
      const page = await site.open(desk.url(), PHONE);
      await button(page, name).click();
      if (name === 'Ann') await isSound(page, 'entering');
      await button(page, 'Enter').click();
      await page.getByText(`You have entered as ${name}`).waitFor();
      players[name] = page;
    }
    await button(desk, 'Open the check-in').click();
    await button(desk, 'Make the draw and start (4)').click();
    const atTable = (name) => players[name].waitForURL(/\/m\//);
    await Promise.all(Object.keys(players).map(atTable));
    const pairAt = (fixture) =>
      desk.locator('.fixture', { hasText: fixture }).locator('bdi').allTextContents();
    const receipts = [];
    async function giveUp(name) {
      await players[name].locator('.board .die').first().waitFor();
      await resignMatch(players[name]);
      receipts.push({ ...(await download(button(players[name], 'Receipt'))), mimeType: 'application/json' });
    }
    const goBack = (name) =>
      players[name].getByRole('main').getByRole('link', { name: 'Back to the tournament' }).click();

    const [[first, firstLoser], [second, secondLoser]] = [await pairAt('R1-1'), await pairAt('R1-2')];
    await act(desk, button(desk, 'Pause'), 'pizza');
    await giveUp(firstLoser);
    await Promise.all([first, firstLoser].map(goBack));
    await players[firstLoser].getByText('You have no more matches').waitFor();
    await isSound(desk, 'running');
    const wall = await site.open(`${desk.url()}?wall`, {
      viewport: { width: 1920, height: 1080 },
      preferences: { language: 'ru' },
    });
    await wall.getByRole('link', { name: 'Смотреть' }).waitFor();
    await isSound(wall, 'wall');
    await giveUp(secondLoser);
    await act(desk, button(desk, 'Resume'), 'eaten');
    await players[first].getByText(`Next: ${second}`).waitFor();
    await players[first].getByText('its own random number was counted').waitFor();
    await isSound(players[first], 'next');
    await act(desk, button(desk, 'Step in: R2-1'), 'he is on his way');
    await players[second].getByText('Your next match is ready').first().waitFor();
    await site.picture(players[second], 'tournament-called');
    await goBack(second);
    await Promise.all([first, second].map(atTable));
    await giveUp(second);

    const { name, buffer } = await download(desk.getByRole('link', { name: 'Download the evidence' }));
    await isSound(desk, 'finished');
    await goTo(desk, 'Fair dice');
    await desk.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: 'application/zip' });
    await desk.getByText(/^Consistent: the draw/).waitFor();
    await desk.getByText(`1. ${first} · 2. ${second}`).waitFor();
    await desk.locator('input[type=file]').setInputFiles(receipts);
    await desk.getByText('Proved by a receipt that you added: 3').waitFor();
    await desk.getByText(/^Proved: the draw/).waitFor();
    expect(JSON.parse(receipts[0].buffer).agreed.occasion).toMatch(/^tournament:\w+:\d+(:[0-9a-f]{64}){2}$/);
    await isSound(desk, 'verdict');

    // A guest's own link brings their randomness along. With any other, the draw has left the device out.
    const { token, randomness } = await players[first].evaluate(
      (id) => JSON.parse(localStorage[`fairgammon-tournament:${id}`]),
      id,
    );
    const again = await site.open(`/t/${id}#token=${token}&randomness=${randomness}`, PHONE);
    await again.getByText('its own random number was counted').waitFor();
    const cheated = await site.open(`/t/${id}#token=${token}&randomness=${'0'.repeat(64)}`, {
      ...PHONE,
      preferences: { language: 'ru' },
    });
    await cheated.getByText('Сервер не учёл в жеребьёвке').waitFor();
    await isSound(cheated, 'alarm');
  }, 300_000);
});
