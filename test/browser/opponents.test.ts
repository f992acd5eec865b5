import { expect, it } from 'vitest';
import { beat, holdTournament, PASSWORD, SETTINGS, signUp } from '../integration/accounts/support.js';
import { accessibilityFaults, describeInBrowser, PHONE } from '../support/browser.js';
import { useSite } from './support/site.js';
import { button } from './support/table.js';

describeInBrowser('a member on the first screen', () => {
  const site = useSite(SETTINGS);

  async function signIn(name, options) {
    const page = await site.open('/account', options);
    await page.locator('[autocomplete=username]').fill(name);
    await page.locator('[type=password]').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name }).waitFor();
    return page;
  }

  it('sees a tournament open and an opponent come and hide, and invites them in a tap', async () => {
    const [anna, boris] = [await signUp(site.server.url, 'Анна'), await signUp(site.server.url, 'Борис')];
    const terms = { variant: 'long-nardy', length: 5, rated: false, cube: true };
    await beat(anna, boris, terms);
    const page = await signIn('Анна', { ...PHONE, locale: 'ru-RU' });
    await page.goto(site.server.url);
    await page.locator('.opponent').waitFor();
    await holdTournament(site.server.url, [], { name: 'Вечерний', listed: true });
    await page.getByRole('link', { name: /Вечерний.*Идёт запись/ }).waitFor();

    const other = await signIn('Борис', PHONE);
    const online = page.locator('.opponent').getByText('в сети');
    await online.waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await site.picture(page, 'opponents');
    await other.getByLabel('Hide that I am online').click();
    await online.waitFor({ state: 'detached' });
    await site.picture(other, 'opponents-hidden');

    await button(page, 'Позвать').tap();
    await page.getByText('Длинные нарды, 5 очков, с кубом').waitFor();
    expect((await boris.ask('GET /challenges')).challenges).toMatchObject([terms]);
  });
});
