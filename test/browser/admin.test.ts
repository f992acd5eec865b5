import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { randomSequence } from '../../src/game/dice/index.js';
import { alterEvent, playMatch, startConsole, TOKEN } from '../integration/admin/support.js';
import {
  accessibilityFaults,
  copyWebApp,
  DESKTOP,
  describeInBrowser,
  download,
  launchBrowser,
  openPage,
  PHONE,
} from '../support/browser.js';
import { seatPlayers, startGame } from '../support/players.js';
import { goTo } from './support/table.js';

describeInBrowser('the audit console', () => {
  let web, browser, server, match, page;
  const NAME = '<img src=x>=Ann';
  const link = (name) => page.getByRole('link', { name, exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const sees = (text) => page.getByText(text).first().waitFor();
  const drop = (name, content) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

  /** The page as it stands is accessible, and fits a phone. Set SCREENS to a folder to keep pictures. */
  async function isSound(name) {
    expect(await accessibilityFaults(page)).toEqual([]);
    for (const { viewport } of [PHONE, DESKTOP]) {
      await page.setViewportSize(viewport);
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
        .toBeLessThanOrEqual(viewport.width);
      const { SCREENS } = process.env;
      if (SCREENS)
        await page.screenshot({ path: `${SCREENS}/${name}-${viewport.width}.png`, fullPage: true });
    }
    expect(page.faults).toEqual([]);
  }

  beforeAll(async () => {
    [web, browser] = await Promise.all([copyWebApp(), launchBrowser()]);
    server = await startConsole({ WEB_ROOT: web.root, SIGN_UP: 'invited', PAGES_DIR: `${web.root}/pages` });
    const loaded = () => randomSequence(Array.from({ length: 60 }, () => [6, 6]));
    match = await playMatch(server, { name: NAME });
    await playMatch(server, { name: 'Lucky', dice: 'classic' }, { white: { sequenceFor: loaded } });
    page = await openPage(browser, `${server.url}/admin`);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close(), web?.remove()]));

  test('from a complaint to its answer', async () => {
    await page.getByLabel('Admin token').fill(match.tickets.white.token);
    await button('Sign in').click();
    await sees("That is not an admin's token.");
    await isSound('sign-in');
    await page.getByLabel('Admin token').fill(` ${TOKEN} `);
    await button('Sign in').click();
    await sees('Matches today');
    await isSound('overview');
    await link('Matches').click();
    await link('Match 2').waitFor();
    await isSound('matches');

    await page.getByLabel('Player').fill(NAME.toUpperCase());
    await button('Find').click();
    await link('Match 2').waitFor({ state: 'detached' });
    expect((await download(button('CSV'))).buffer.toString()).toContain(`"${NAME}"`);
    await link('Match 1').click();
    await sees('Only a player’s receipt can make that a proof');
    await sees('downloads the archive of game 1');
    const log = (await download(button('match-1.log'))).buffer.toString();

    // The player says that the log shows another roll, and then sends the receipt.
    await drop(
      'my.log',
      log.replace(/^(4\. \w+ )(\d)/m, (_, start, die) => `${start}${(die % 6) + 1}`),
    );
    await sees("The player's files depart from the server's record");
    await sees(/line \d+ of player\/my\.log/);
    await drop('receipt.json', JSON.stringify(match.white.receipt()));
    await sees("The player's files agree with the server's record.");
    await sees(/^Proved: every throw/);
    await isSound('match');
  });

  test('a report leads to the level of play of the other seat', async () => {
    await fetch(`${server.url}/api/v1/matches/${match.id}/report`, {
      method: 'POST',
      headers: { authorization: `Bearer ${match.tickets.black.token}` },
    });
    await link('Reports').click();
    await link(`Level of play: ${NAME}`).click();
    await sees('This is a hint, and never a verdict.');
    // The review gets only the processor time that all else leaves.
    await page
      .getByRole('row', { name: /^Other players on this site \d+\.\d \d+ 1$/ })
      .waitFor({ timeout: 200_000 });
    await isSound('level');
    await button('Move times').click();
    await page.getByRole('row', { name: /^1 2 \d+\.\d s/ }).waitFor();
    await isSound('move-times');
    await button('Close').click();
  });

  test('a damaged record is found in bulk, marked, and not blamed on the player', async () => {
    const move = match.white.receipt().events.filter(({ type }) => type === 'played')[3];
    await alterEvent(server, 1, move, { steps: [] });
    await link('Audit').click();
    await button('Start the audit').click();
    await sees('2 of 2 audited: 1 consistent, 1 failed.');
    await isSound('audit');

    await link('Match 1').click();
    await expect
      .poll(() => page.getByRole('row', { name: /first bad event/ }).innerText())
      .toMatch(new RegExp(`^${move.seq}\\s.*${move.seat} plays`));
    await page.locator('.replay [data-flagged=true]').waitFor();
    await isSound('damaged');
    await page.goBack();
    await sees('2 of 2 audited: 1 consistent, 1 failed.');

    await link('Dispute').click();
    await drop('receipt.json', JSON.stringify(match.black.receipt()));
    await sees("The server's own record fails its audit.");
    await sees(`event ${move.seq}, a move of ${move.seat}`);
    await sees(`${move.seat} plays no move`);
    await isSound('dispute');
  });

  test('the dice page lists the loaded upload', async () => {
    await link('Dice').click();
    await page.getByRole('row', { name: /Match 2, game 1 Lucky/ }).waitFor();
    expect(await page.locator('canvas').count()).toBe(4);
    await isSound('dice');
  });

  test('an abort reaches the players, the verdict and the access log', async () => {
    const players = await seatPlayers(server.url);
    await startGame(players);
    await page.goto(`${server.url}/admin/matches/3`);
    await sees('Consistent so far');
    await button('Abort the match').click();
    await page.getByLabel('Reason').fill('One person holds both seats');
    await isSound('abort');
    await button('Abort').click();
    await sees('The site stopped the match: One person holds both seats');
    expect((await players.black.finished()).state.abortReason).toBe('One person holds both seats');
    players.close();

    await link('Log').click();
    await page.getByRole('row', { name: /ada abort .*both seats/ }).waitFor();
    await isSound('log');
    await button('Sign out').click();
    await page.reload();
    await page.getByLabel('Admin token').waitFor();
  });

  test('in Russian, on a phone', async () => {
    page = await openPage(browser, `${server.url}/admin/dispute`, { ...PHONE, locale: 'ru-RU' });
    await page.getByLabel('Токен администратора').fill('guess');
    await button('Войти').click();
    await sees('Это не токен администратора.');
    await page.getByLabel('Токен администратора').fill(TOKEN);
    await button('Войти').click();
    await drop('note.txt', 'Подкручено!');
    await sees('Здесь нет ни протокола');
    await drop('receipt.json', JSON.stringify(match.black.receipt()));
    await sees('Запись самого сервера не проходит аудит.');
    await sees(/событие \d+, ход \(/);
    await isSound('ru-dispute');
    await page.setViewportSize(PHONE.viewport);
    await goTo(page, 'Матчи');
    await button('Ещё условия').click();
    await page.getByLabel('Вердикт').selectOption('не сходится');
    await button('Найти').click();
    await link('Матч 2').waitFor({ state: 'detached' });
    await link('Матч 1').click();
    await sees('скачивают архив партии 1');
    await isSound('ru-match');

    await page.goto(`${server.url}/admin/performance?match=2&seat=black`);
    await page.getByRole('row', { name: /^Этот игрок \d+,\d/ }).waitFor();
    await isSound('ru-level');
    await page.setViewportSize(PHONE.viewport);
    await page.goto(`${server.url}/admin/matches/99`);
    await sees('Матча 99 нет.');
    await goTo(page, 'Участники');
    await page.getByRole('table').waitFor({ state: 'attached' });
    await goTo(page, 'Доступ');
    await page.getByRole('row', { name: /ada прерывание .*Причина: One person holds both seats/ }).waitFor();
    await page.getByRole('row', { name: /просмотр .*отказ: не найдено/ }).waitFor();
    await page.getByRole('row', { name: /поиск .*Вердикт: не сходится/ }).waitFor();
    const rows = (await page.locator('tbody').innerText()).replaceAll('One person holds both seats', '');
    expect(rows.replace(/ada|csv|[\w-]+\.(log|json|txt)|<img src=x>=Ann/gi, '')).not.toMatch(/[a-z{}]/i);
    await isSound('ru-log');
  });

  test('a notice and a drain reach a page that is open, and a player is told why no match starts', async () => {
    const player = await openPage(browser, server.url, {
      ...PHONE,
      locale: 'ru-RU',
      preferences: { name: 'Аня' },
    });
    page = await openPage(browser, `${server.url}/admin/maintenance`);
    await page.getByLabel('Admin token').fill(TOKEN);
    await button('Sign in').click();
    await page.getByLabel('Text').fill('Back at 22:00');
    await page.getByLabel('In Russian').fill('<b>Вернёмся</b> в 22:00');
    await button('Show the notice').click();
    await button('Drain the site').click();
    await sees('has been drained since');
    await isSound('maintenance');

    const adminPage = page;
    page = player;
    await sees('<b>Вернёмся</b> в 22:00');
    await sees('Техработы: новые матчи пока не начинаются');
    await page.locator('.way.anyone').tap();
    await sees('Во время техработ новые матчи не начинаются');
    await isSound('ru-notice');
    for (const name of ['Remove the notice', 'End the drain'])
      await adminPage.getByRole('button', { name }).click();
    await page.locator('.notice-bar').waitFor({ state: 'detached' });
  });

  test('an invitation leads to an account once, past the rules of the site', async () => {
    const { PAGES_DIR } = server.context.config;
    mkdirSync(PAGES_DIR, { recursive: true });
    writeFileSync(
      `${PAGES_DIR}/rules.md`,
      '1. Be kind.\n\n| Fault | Cost |\n|---|--:|\n| Stalling | A day |',
    );
    page = await openPage(browser, `${server.url}/admin/invitations`);
    await page.getByLabel('Admin token').fill(TOKEN);
    await button('Sign in').click();
    await page.getByLabel('Whom it is for').fill('Anna');
    await button('Make an invitation').click();
    const invitation = await page.locator('.notice code').textContent();
    await button('Withdraw').waitFor();
    await isSound('invitations');

    const signUp = async (name) => {
      await page.getByLabel('Name', { exact: true }).fill(name);
      await page.getByLabel('New password').fill('correct horse battery');
      await button('Create the account').click();
    };
    await page.goto(invitation);
    await signUp('Anna');
    await sees(/recovery codes/i);
    await expect
      .poll(async () => (await fetch(`${server.url}/api/v1/pages/rules`)).ok, { timeout: 10_000 })
      .toBe(true);
    page = await openPage(browser, `${server.url}/account`, PHONE);
    await page.getByText('Sign up', { exact: true }).tap();
    await page.getByLabel('The link of your invitation').fill(invitation);
    await signUp('Boris');
    await sees('This invitation has been used.');
    expect(await page.locator('form').getByRole('link').allTextContents()).toEqual(['Privacy', 'Site rules']);
    await isSound('sign-up');
    await page.locator('footer').getByText('Site rules').click();
    await sees('Stalling');
    await isSound('rules');
  });
});
