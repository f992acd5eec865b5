import { beforeAll, describe, expect, it } from 'vitest';
import { getMatchFile } from '../../src/entry/client.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, PHONE } from '../support/browser.js';
import { otherRoll } from '../support/edited-texts.js';
import { playJournal } from '../support/match-files.js';
import { playOut, seatPlayers } from '../support/players.js';
import { useSite } from './support/site.js';
import { button, goTo } from './support/table.js';

function file(name, content) {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

describeInBrowser('the pages', () => {
  const site = useSite();

  it.each([
    ['a desktop, light, in English', DESKTOP, 'en'],
    ['a phone, dark, in Russian', { ...PHONE, colorScheme: 'dark', locale: 'ru-RU' }, 'ru'],
  ])('fit and are accessible on %s', async (_, options, language) => {
    const page = await site.open('/', options);
    for (const path of ['/', '/verify', '/dice', '/log', '/help', '/privacy', '/m/unknown']) {
      await page.goto(site.server.url + path);
      await page.locator('h1').waitFor();
      expect(await page.locator('html').getAttribute('lang')).toBe(language);
      await site.picture(page, `page-${path.split('/')[1]}-${language}`);
      if (['/verify', '/dice', '/log'].includes(path)) {
        expect(await page.locator('h1').textContent()).toMatch(
          /^(Were the dice fair|Честно ли выпали зары)\?$/,
        );
        if (path === '/log') await page.locator('.notice').waitFor();
        expect(await page.locator('main :is(pre, code):visible').count(), path).toBe(0);
      }
      await page
        .locator('details')
        .evaluateAll((all) => all.map((one) => Object.assign(one, { open: true })));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(
        options.viewport.width,
      );
      expect(await accessibilityFaults(page), path).toEqual([]);
    }
    await page.locator('.masthead > button').click();
    await page.getByRole('dialog').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it.each([
    ['en', 360, 'Sign in', 'Help'],
    ['ru', 360, 'Войти', 'Помощь'],
    ['ru', 960, 'Войти', 'Помощь'],
  ])('have a whole menu and a labelled sign-in, in %s at %i px', async (locale, width, signIn, help) => {
    const page = await site.open('/', { locale, viewport: { width, height: 640 } });
    await page.locator('.masthead').getByText(signIn).waitFor();
    if (width === 360) await page.locator('.masthead nav button').click();
    await site.picture(page, `menu-${locale}-${width}`);
    const parts = await page.locator('.masthead :is(a, button):visible').all();
    expect(parts).toHaveLength(width === 360 ? 10 : 9);
    for (const part of parts) {
      const { x, width: own } = await part.boundingBox();
      expect([x >= 0, x + own <= width]).toEqual([true, true]);
    }
    expect(
      await page.locator('.masthead nav > div').evaluate((row) => row.scrollWidth - row.clientWidth),
    ).toBe(0);
    await page.keyboard.press('Escape');
    await goTo(page, help);
    await page.locator('.lesson').first().waitFor();
    expect(await page.locator('.masthead nav').getAttribute('data-open')).toBe('false');
  });

  describe('Verify', () => {
    let match;
    beforeAll(async () => {
      const players = await seatPlayers(site.server.url);
      const [{ state }] = await playOut(players, 1, { haste: 0 });
      players.close();
      match = {
        password: state.password,
        log: await getMatchFile(site.server.url, players.id, 'log'),
        archive: file('game (1).zip', players.white.archive(1).bytes),
        receipts: ['white', 'black'].map((seat) =>
          file(`${seat}.json`, JSON.stringify(players[seat].receipt())),
        ),
      };
    });

    /** The page with its network cut, and all that it then asks for but its own fonts. */
    async function openOffline() {
      const page = await site.open('/verify', DESKTOP);
      await page.getByRole('heading', { name: 'Were the dice fair?' }).waitFor();
      // Every page reads the site's notice, once its news has connected.
      await page.waitForFunction(() => performance.getEntries().some(({ name }) => name.endsWith('/notice')));
      await page.context().setOffline(true);
      const asked = [];
      page.on('request', (request) => request.resourceType() === 'font' || asked.push(request.url()));
      return { page, asked };
    }

    it('opens an archive with no server, replays a pasted log, and names a changed throw', async () => {
      const { page, asked } = await openOffline();
      await page.locator('input[type=file]').setInputFiles(match.archive);
      await page.getByLabel('Or paste').fill(`Hello,\n\n${match.log}`);
      await page.getByLabel('Password').fill('not the password');
      await page.getByText('That is not the password of this match.').waitFor();
      await page.getByLabel('Password').fill(` ${match.password} `);
      await page.getByText(/^Consistent:/).waitFor();
      await page.getByText("No player's receipt was given.").waitFor();

      await button(page, 'End of the game').click();
      expect(await page.locator('.replay .board > svg').getAttribute('aria-label')).toContain(': 15 on off.');
      expect(await accessibilityFaults(page)).toEqual([]);

      const changed = match.log.replace(/^(3\. \w+ )(\d)/m, (_, turn, die) => turn + ((Number(die) % 6) + 1));
      await page.getByLabel('Or paste').fill(changed);
      await page.getByText('A throw is not the one that was due.').waitFor();
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(asked.filter((url) => url.startsWith('http'))).toEqual([]);
    });

    it.each([
      ['en', DESKTOP, 'game 1, roll 17', 'who is at fault'],
      ['ru', PHONE, 'партия 1, бросок 17', 'чья это вина'],
    ])(
      'names and marks the changed roll of a journal in a mail, in %s',
      async (locale, device, where, blame) => {
        const journal = otherRoll((await playJournal()).journal, 17);
        const page = await site.open('/verify', { ...device, locale });
        await page.locator('textarea').fill(`Hello,\n\n${journal.replace(/^/gm, '> ')}`);
        await page.getByText(where).waitFor();
        const marked = await page.locator('li .throw[data-bad=true]').textContent();
        expect(marked).toContain(`17 ${/^17\. (\S+)/m.exec(journal)[1]}`);
        expect(await page.locator('.verdict').textContent()).not.toContain(blame);
        expect(await accessibilityFaults(page)).toEqual([]);
        await site.picture(page, `verify-journal-${locale}`);
      },
    );

    it('compares two dropped receipts, and holds them to a pinned key', async () => {
      const { page } = await openOffline();
      const dataTransfer = await page.evaluateHandle(
        (receipts) => {
          const transfer = new DataTransfer();
          for (const [name, text] of receipts) transfer.items.add(new File([text], name));
          return transfer;
        },
        match.receipts.map(({ name, buffer }) => [name, String(buffer)]),
      );
      await page.dispatchEvent('h1', 'drop', { dataTransfer });
      await page.getByText(/^Proved:/).waitFor();
      expect(await page.locator('.file-list .badge').allTextContents()).toEqual(['Receipt', 'Receipt']);

      await page.locator('.verdict').getByText('Technical details').click();
      await button(page, 'Pin this key').click();
      await page.getByText('Pinned', { exact: true }).waitFor();
      await page.getByLabel('Pinned server keys').fill('key');
      await page.getByText('“key” is not a key').waitFor();
      await page.getByText(/^Proved:/).waitFor();
      await page.getByLabel('Pinned server keys').fill('0'.repeat(32));
      await page.getByText(/^Failed:/).waitFor();
    });
  });
});
