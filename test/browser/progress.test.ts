import { expect, it } from 'vitest';
import { autoplay, computerStrategy, createMatch } from '../../src/entry/client.js';
import { progressModule } from '../../src/server/progress/index.js';
import { PASSWORD, SETTINGS, signUp } from '../integration/accounts/support.js';
import { SHORT_MATCH } from '../integration/review/support.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, download, PHONE } from '../support/browser.js';
import { playUntil as playOffline, THIRD_TURN, untilOwnTurn } from './offline-support.js';
import { useSite } from './support/site.js';
import { button, playUntil, pressNext, resignMatch } from './support/table.js';

/** The owners of the matches that the browser holds, whether or not a page shows them. */
function ownersOn(page, tables = ['entries', 'digests', 'reviews']) {
  return page.evaluate(async (names) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('fairgammon-progress'));
    const keys = names.map((name) => done(database.transaction(name).objectStore(name).getAllKeys()));
    return [...new Set((await Promise.all(keys)).flat().map(([owner]) => owner))];
  }, tables);
}

describeInBrowser('progress', () => {
  const site = useSite(SETTINGS);
  const visit = (page, path) => page.goto(site.server.url + path);
  const rows = (page) => page.locator('.progress-matches > li');
  const give = (page, buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'file', mimeType: 'text/plain', buffer });
  async function isSound(page, name) {
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await site.picture(page, name);
  }
  async function signIn(page, name) {
    await page.locator('[autocomplete=username]').fill(name);
    await page.locator('[type=password]').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name }).waitFor();
  }

  it("keeps a guest's matches, sets their blunders as problems, and follows them as a member", async () => {
    const { page, join } = await site.against(
      { variant: 'long-nardy', length: 1 },
      { ...PHONE, preferences: { name: 'Vera' } },
    );
    const black = await join();
    const playing = autoplay(black, computerStrategy('beginner'));
    await button(page, 'Ready').click();
    await playUntil([page], () => black.view.state.table.turnsPlayed >= 2);
    // It ends while the page is elsewhere.
    await visit(page, '/help');
    await black.resignMatch();
    await playing;

    await visit(page, '/offline?start');
    await button(page, 'Draw for the first move').click();
    await playOffline(page, THIRD_TURN);
    await untilOwnTurn(page);
    await resignMatch(page);
    await button(page, 'Review the match').waitFor();

    await visit(page, '/review');
    await give(page, Buffer.from(SHORT_MATCH));
    await page.getByRole('radio', { name: 'Smith, Bob' }).click();
    await page.getByRole('link', { name: 'Progress', exact: true }).click();
    await rows(page)
      .filter({ hasText: 'Smith, Bob' })
      .getByText(/^PR \d/)
      .waitFor();
    await rows(page).filter({ hasText: 'Computer' }).getByText('blunder').waitFor();
    await page.locator('[data-kind=opening]').waitFor();
    await isSound(page, 'progress');
    await page.getByRole('radio', { name: 'Long nardy' }).check();
    await rows(page).filter({ hasText: 'Ann – Bob' }).getByText('blunder').waitFor();
    await page.getByRole('radio', { name: 'Backgammon' }).check();

    // The worst first: a 6-1, for which the back checkers are the wrong ones.
    await page.getByRole('link', { name: 'Solve problems' }).click();
    await page.getByRole('heading', { name: /6-1/ }).waitFor();
    await isSound(page, 'problem');
    while (await pressNext(page));
    await page.getByText(/^That loses/).waitFor();
    await page.getByText('In the match you chose 8/2 6/5').waitFor();
    await isSound(page, 'problem-answered');
    await button(page, 'Next').click();
    await button(page, 'Pass').click();
    await page.getByText('Right.').waitFor();
    await page.getByRole('link', { name: 'Back to your progress' }).click();
    await page.getByText(/^0 to repeat/).waitFor();
    const file = await download(button(page, 'Export'));
    expect(JSON.parse(file.buffer).entries).toHaveLength(3);

    await visit(page, '/account');
    await page.getByRole('radio', { name: 'Sign up' }).check();
    await page.getByLabel('New password').fill(PASSWORD);
    await button(page, 'Create the account').click();
    const { progressEntry } = site.server.context.database.prisma;
    await expect.poll(() => progressEntry.count()).toBe(3);

    // Eleven minutes on, the problem that was missed is due on another device.
    const laptop = await site.open('/account', DESKTOP);
    await signIn(laptop, 'Vera');
    await laptop.clock.setFixedTime(Date.now() + 11 * 60_000);
    await visit(laptop, '/progress');
    await laptop.getByText(/^1 to repeat/).waitFor();
    await site.picture(laptop, 'progress-desktop');

    // A restore loses the matches and ends the sessions. The phone still has them, and sends them again.
    const { context } = site.server;
    await Promise.all([visit(page, '/help'), laptop.goto('about:blank')]);
    await context.database.prisma.progressTotal.deleteMany();
    await progressModule(context).recover({ history: true, sealingKey: false });
    await page.context().clearCookies();
    await visit(page, '/account');
    await expect.poll(() => ownersOn(page, ['digests'])).toEqual([]);
    await signIn(page, 'Vera');
    await expect.poll(() => progressEntry.count()).toBe(3);

    await visit(page, '/progress');
    await page.getByText(/^0 to repeat/).waitFor();

    // An answer that comes only after a sign-out and a sign-in must not pass for all that the server has.
    const asked = new Promise((resolve) => page.route('**/me/progress', resolve, { times: 1 }));
    await visit(page, '/account');
    const late = await asked;
    const response = await late.fetch();
    await button(page, 'Sign out').click();
    await expect.poll(() => ownersOn(page)).toEqual([]);
    await signIn(page, 'Vera');
    await late.fulfill({ response });
    await expect.poll(() => ownersOn(page, ['entries']), { timeout: 30_000 }).toHaveLength(1);

    await button(page, 'Sign out').click();
    await expect.poll(() => ownersOn(page)).toEqual([]);
    await visit(page, '/progress');
    await page.getByText('There is no match of this game yet.').waitFor();
    await give(page, file.buffer);
    await page.getByText('New or changed here: 3.').waitFor();

    // Whoever signs in next is not given the guest's matches, unless they say so.
    await signUp(site.server.url, 'Gleb');
    await visit(page, '/account');
    await signIn(page, 'Gleb');
    await visit(page, '/progress');
    await page.getByText('also has 3 matches of a guest').waitFor();
    expect(await rows(page).count()).toBe(0);

    await visit(laptop, '/account');
    await button(laptop, 'Delete the account').click();
    await laptop.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(laptop, 'Continue').click();
    await expect.poll(() => ownersOn(laptop)).toEqual([]);
    expect(await progressEntry.count()).toBe(0);
  });

  it('plays and reviews in a browser whose storage is full, or refused', async () => {
    const page = await site.open('/review', PHONE);
    await page.waitForFunction(() => localStorage['fairgammon-site'] && localStorage['fairgammon-member']);
    await page.evaluate(() => {
      for (let size = 1 << 23; size > 0; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {}
      }
    });
    await visit(page, '/offline?start');
    await button(page, 'Draw for the first move').click();
    await playOffline(page, THIRD_TURN);
    const host = await createMatch(site.server.url, { name: 'Ann', variant: 'backgammon', length: 1 });
    await visit(page, `/m/${host.id}#token=${host.token}`);
    await page.getByText('Waiting for an opponent').waitFor();
    await visit(page, '/');
    await page.locator('.ways').getByText('Play anyone').tap();
    await page.getByLabel('Your name').fill('Bob');
    await button(page, 'Find an opponent').tap();
    await page.getByText('Looking for an opponent').first().waitFor();

    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
      for (const name of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, { get: refuse });
      IDBFactory.prototype.open = refuse;
    });
    await visit(page, '/review');
    await give(page, Buffer.from(SHORT_MATCH));
    await page.getByText(/Smith, Bob: PR \d/).waitFor();
    await page.getByText('This match could not be saved').waitFor();
    await site.picture(page, 'review-not-saved');
  });
});
