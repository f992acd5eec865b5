import { expect, it } from 'vitest';
import { admin, PASSWORD, SETTINGS, signUp, Visitor } from '../integration/accounts/support.js';
import { draw, finish } from '../integration/clubs/support.js';
import { accessibilityFaults, describeInBrowser, PHONE } from '../support/browser.js';
import { useSite } from './support/site.js';
import { button } from './support/table.js';

describeInBrowser('a club', () => {
  const site = useSite(SETTINGS);
  const link = (page, name) => page.getByRole('main').getByRole('link', { name });
  async function isSound(page, name) {
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await site.picture(page, `club-${name}`);
  }

  it('goes from the admin’s link to a table, on phones and in both languages', async () => {
    const { url } = site.server;
    const olga = await site.open((await admin(url)('POST /organiser-links')).link, PHONE);
    await olga.getByLabel('Name').fill('Olga');
    await olga.getByLabel('New password').fill(PASSWORD);
    await button(olga, 'Create the account').click();
    await button(olga, 'I have saved them').click();
    const description = `<img src=x onerror=alert(1)> **Tuesdays**\n${'w'.repeat(80)}`;
    await olga.getByLabel('The club’s name').fill('Kings & <Queens>');
    await olga.getByLabel('Description').fill(description);
    await button(olga, 'Create the club').click();

    await link(olga, 'New event').click();
    await olga.getByLabel('Name', { exact: true }).fill('Tuesday night');
    await olga.getByLabel('Format').selectOption('Round robin');
    await olga
      .locator('[type=datetime-local]')
      .fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16));
    await olga.getByLabel('Repeat every week').check();
    await button(olga, 'Create, and open entries').click();
    await olga.waitForURL(/\/t\//);
    const event = olga.url().split('/').at(-1);
    await link(olga, 'Kings & <Queens>').click();
    await button(olga, 'Stop repeating').waitFor();
    expect(await olga.locator('.club-prose').textContent()).toBe(description);
    await isSound(olga, 'events');
    await link(olga, 'Invite people').click();

    const vera = await site.open(await olga.locator('.share-link input').inputValue(), {
      ...PHONE,
      locale: 'ru-RU',
    });
    await button(vera, 'Вступить в клуб').click();
    await vera.getByLabel('Имя').fill('Вера');
    await vera.getByLabel('Новый пароль').fill(PASSWORD);
    await vera.locator('form [type=submit]').click();
    await vera.locator('.recovery-codes ~ .row .primary').click();
    await link(vera, 'Tuesday night').click();
    await link(vera, 'Kings & <Queens>').waitFor();
    const organiserCard = vera.getByRole('button', { name: 'Начать перекличку' });
    expect(await organiserCard.count()).toBe(0);
    await button(olga, 'Options: Вера').click();
    await button(olga, 'Make an organiser').click();
    await organiserCard.waitFor();

    await link(vera, 'Kings & <Queens>').click();
    await link(vera, /^Таблица$/).click();
    await vera.locator('.empty-list').waitFor();
    const veraElsewhere = new Visitor(url);
    Object.assign(veraElsewhere, await veraElsewhere.signIn('Вера'));
    await draw(veraElsewhere, event, [veraElsewhere, new Visitor(url), await signUp(url, 'Ann')]);
    await finish(veraElsewhere, event);
    await vera.getByRole('row', { name: '1 Вера 3 2 1' }).waitFor();
    await isSound(vera, 'table');

    await link(olga, /^Events$/).click();
    await link(olga, 'Copy the last event').click();
    expect(await olga.getByLabel('Name', { exact: true }).inputValue()).toBe('Tuesday night');
    expect(await olga.getByLabel('Format').inputValue()).toBe('round-robin');
  });
});
