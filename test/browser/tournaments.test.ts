import { expect, it } from 'vitest';
import { PASSWORD, SETTINGS, signUp, Visitor } from '../integration/accounts/support.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, download, PHONE } from '../support/browser.js';
import { ManualClock } from '../support/clock.js';
import { useSite } from './support/site.js';
import { button, goTo, resignMatch } from './support/table.js';

async function requireSound(site, page, name) {
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
  await site.picture(page, `tournament-${name}`);
}

describeInBrowser('a tournament', () => {
  const site = useSite({ ...SETTINGS, ORGANISERS: 'members' });
  const isSound = (page, name) => requireSound(site, page, name);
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
      .fill('Nick\tRating\nAnn\t1500\nBoris\t\nВера\t1650\nDan\t\nEve\t\nPaid up\t');
    await button(desk, 'Read the list').click();
    await desk.getByRole('checkbox', { name: 'Paid up' }).uncheck();
    await isSound(desk, 'list');
    await button(desk, 'Confirm 5 players').click();
    await desk.getByText('Not seeded').waitFor();
    expect(await desk.locator('.entrants').first().locator('bdi').allTextContents()).toEqual(['Вера', 'Ann']);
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
    await desk.getByRole('dialog').getByText('Eve', { exact: true }).waitFor();
    await button(desk, 'Start without this player').click();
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

    await desk.locator('.fixture').first().waitFor();
    const [[first, firstLoser], [second, secondLoser]] = [await pairAt('R1-1'), await pairAt('R1-2')];
    expect([first, second]).toEqual(['Вера', 'Ann']);
    await players[first].goBack();
    await button(players[first], 'Go to the table').click();
    await act(desk, button(desk, 'Pause'), 'pizza');
    await giveUp(firstLoser);
    await Promise.all([first, firstLoser].map(goBack));
    await players[firstLoser].getByText('You have no more matches').waitFor();
    await desk.getByText('R1-1 · resigned').waitFor();
    await button(desk, 'Step in: R1-1').click();
    expect(await desk.getByRole('radio', { checked: true }).count()).toBe(0);
    await button(desk, 'Close').click();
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
    await goBack(first);
    await players[first].getByText('You have won the tournament').waitFor();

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

describeInBrowser('as time passes', () => {
  const DAY_MS = 24 * 3600_000;
  const clock = new ManualClock();
  const site = useSite({ ...SETTINGS, ORGANISERS: 'members' }, { clock });
  const dayIn = (days) => new Date(clock.now() + days * DAY_MS).toISOString().slice(0, 10);
  const tokenOf = (name) => name.padEnd(32, '0');

  /** Enters guests, seeded in this order, and makes the draw. */
  async function draw(organiser, id, names) {
    const ask = (route, body) => organiser.ask(`POST /tournaments/${id}/${route}`, body);
    const guest = new Visitor(site.server.url);
    for (const name of names)
      await guest.ask(`POST /tournaments/${id}/entries`, { name, token: tokenOf(name) });
    await ask('seeds', { order: names.map((_, index) => index + 1) });
    await ask('check-in');
    for (const name of names)
      await guest.ask(`POST /tournaments/${id}/attend`, { token: tokenOf(name), randomness: 'a'.repeat(64) });
    await ask('start');
  }

  it('a countdown is true on a page that is opened again, and the wall shows every match', async () => {
    const organiser = await signUp(site.server.url, 'Oleg');
    const terms = {
      name: 'Friday',
      format: 'knockout',
      consolation: true,
      variant: 'backgammon',
      lengths: [1],
    };
    const { id } = await organiser.ask('POST /tournaments', { ...terms, breakSeconds: 1800 });
    await draw(organiser, id, [...'ABCDEFGHJKLMNOPQ']);
    const page = await site.open(`/t/${id}#token=${tokenOf('A')}`, DESKTOP);
    await page.getByText(/starts in (29|30):/).waitFor();
    await goTo(page, 'Tournaments');
    clock.skip(600_000);
    await page.clock.setSystemTime(Date.now() + 600_000);
    await page.getByRole('link', { name: /Friday/ }).click();
    await page.getByText(/starts in (19|20):/).waitFor();

    await page.setViewportSize({ width: 1920, height: 1080 });
    await page.getByRole('link', { name: 'Wall screen' }).click();
    const inSight = (all) => all.filter((one) => one.getBoundingClientRect().bottom <= innerHeight).length;
    await expect.poll(() => page.$$eval('.fixture', inSight), { timeout: 10_000 }).toBe(22);
  }, 120_000);

  it('a player whose match a drain holds up is promised no walkover', async () => {
    const organiser = await signUp(site.server.url, 'Olga');
    const terms = { name: 'Late', format: 'knockout', variant: 'backgammon', lengths: [1], breakSeconds: 0 };
    const { id } = await organiser.ask('POST /tournaments', terms);
    await draw(organiser, id, [...'ABCD']);
    const page = await site.open(`/t/${id}#token=${tokenOf('A')}`, { ...PHONE, locale: 'ru-RU' });
    await page.getByText('Не придёт — победа ваша').waitFor();
    const { drains } = site.server.context;
    await drains.set(true);
    await page.getByText('Матч задержан из-за техработ').waitFor();
    await requireSound(site, page, 'held-up');
    await drains.set(false);
    await organiser.ask(`POST /tournaments/${id}/acts`, { type: 'paused', reason: 'Поздно' });
    await page.getByText('после паузы матч откроется сам').waitFor();
    await requireSound(site, page, 'paused');
  });

  it('a league is arranged across time zones, lapses, and leads to its next season', async () => {
    const organiser = await signUp(site.server.url, 'Olga');
    const desk = await site.open('/healthz', PHONE);
    await desk
      .context()
      .addCookies([...organiser.cookies].map(([name, value]) => ({ name, value, url: site.server.url })));
    await desk.goto(`${site.server.url}/tournaments/new`);
    await desk.getByLabel('Name', { exact: true }).fill('Winter');
    await desk.getByLabel('Format').selectOption('League');
    await desk.getByLabel('Last day of play').fill(dayIn(42));
    await desk.getByLabel('Divisions').selectOption('2');
    await desk.getByLabel('A match that is not played').selectOption('The player who tried wins');
    await button(desk, 'Create, and open entries').click();
    await desk.waitForURL(/\/t\//);
    const id = desk.url().split('/').at(-1);
    await draw(organiser, id, ['Ann', 'Bob', 'Cid', 'Dan', 'Eve']);

    const open = (name, options) => site.open(`/t/${id}#token=${tokenOf(name)}`, { ...PHONE, ...options });
    const bob = await open('Bob', { timezoneId: 'Asia/Tokyo' });
    const cid = await open('Cid', { timezoneId: 'Europe/Moscow', preferences: { language: 'ru' } });
    const against = (page, name) => page.locator('.agenda > li', { hasText: name });
    for (const opponent of ['Ann', 'Cid']) {
      await button(against(bob, opponent), 'Propose times').click();
      await bob.getByLabel('Time 1').fill(`${dayIn(5)}T21:00`);
      await button(bob, 'Send').click();
    }
    await cid.getByRole('button', { name: /^Принять.* 15:00/ }).click();
    const { buffer } = await download(button(bob, 'Add to my calendar'));
    expect(String(buffer)).toContain(`DTSTART:${dayIn(5).replaceAll('-', '')}T120000Z`);
    await button(against(bob, 'Cid'), 'Play now').click();
    await button(cid, 'Не сейчас').waitFor();
    await requireSound(site, cid, 'league');
    await desk.getByText('If it stays unplayed, Bob wins.').waitFor();
    await requireSound(site, desk, 'league-organiser');

    clock.skip(44 * DAY_MS);
    await clock.advance(5000);
    await bob.getByText('Your place: 1.').waitFor();
    expect(
      await bob
        .getByRole('row', { name: /^1 Bob/ })
        .locator('[data-cell]')
        .allTextContents(),
    ).toEqual(['', '+', '−']);
    const evidence = await download(bob.getByRole('link', { name: 'Download the evidence' }));
    await bob.goto(`${site.server.url}/verify`);
    await bob.locator('input[type=file]').setInputFiles({ ...evidence, mimeType: 'application/zip' });
    await bob.getByText('Division 1: 1. Bob · 2. Ann · 2. Cid (goes down)').waitFor();
    await bob.getByText('Division 2: 1. Dan (goes up) · 1. Eve').waitFor();

    await desk.getByRole('link', { name: 'Start the next season' }).click();
    await desk.getByLabel('Last day of play').fill(dayIn(42));
    await button(desk, 'Create, and open entries').click();
    await desk.getByText('Seeded into division 2').waitFor();
    expect(await desk.locator('.entrants bdi').allTextContents()).toEqual([
      'Bob',
      'Ann',
      'Dan',
      'Cid',
      'Eve',
    ]);
  }, 120_000);
});
