import { expect, it } from 'vitest';
import { checkIn, waitForMatch } from '../../src/sdk/host.js';
import {
  ADMIN_TOKEN,
  admin,
  beat,
  invite,
  PASSWORD,
  SETTINGS,
  signUp,
  Visitor,
} from '../integration/accounts/support.js';
import {
  accessibilityFaults,
  DESKTOP,
  describeInBrowser,
  download,
  LAN_HOST,
  PHONE,
} from '../support/browser.js';
import { useSite } from './support/site.js';
import { button, goTo, resignMatch } from './support/table.js';

describeInBrowser('members', () => {
  const site = useSite({ ...SETTINGS, MATCHES_PER_MINUTE: '1000' });
  const link = (page, name) => page.getByRole('link', { name, exact: true });
  /** Passkeys need a name, and not an address. */
  const open = (path, device) => site.open(site.server.url.replace('127.0.0.1', 'localhost') + path, device);
  async function isSound(page, name) {
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize().width,
    );
    await site.picture(page, `members-${name}`);
  }
  async function signIn(name, device) {
    const page = await open('/account', device);
    await page.locator('[autocomplete=username]').fill(name);
    await page.locator('[type=password]').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name }).waitFor();
    return page;
  }
  async function confirm(page, action, label) {
    await button(page, action).click();
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    if (label) await page.getByLabel('A name for it').fill(label);
    await button(page, 'Continue').click();
  }

  it('a guest signs up, keeps their match on another device, uses a passkey, and deletes the account', async () => {
    const page = await open('/', { ...PHONE, preferences: { name: 'Vera' } });
    await isSound(page, 'home');
    await page.getByRole('button', { name: 'Play a friend' }).click();
    await page.getByText('Waiting for an opponent').waitFor();
    await page.goto(new URL('/account', page.url()).href);
    await page.getByRole('radio', { name: 'Sign up' }).check();
    await page.getByLabel('New password').fill(PASSWORD);
    await isSound(page, 'sign-up');
    // The page is closed before its match has become the member's, so the next one must see to that.
    const adoption = '**/api/v1/me/matches';
    await page.route(adoption, (route) =>
      route.request().method() === 'POST' ? route.abort() : route.continue(),
    );
    await button(page, 'Create the account').click();
    await page.getByRole('heading', { name: 'Your recovery codes' }).waitFor();
    await isSound(page, 'codes');
    await button(page, 'I have saved them').click();
    await page.goto('about:blank');
    await page.unroute(adoption);
    const adopted = page.waitForResponse(
      (answer) => answer.url().endsWith('/me/matches') && answer.request().method() === 'POST',
    );
    await page.goBack();
    expect((await adopted).status()).toBe(200);

    const laptop = await signIn('Vera', DESKTOP);
    await link(laptop, 'Play').click();
    await button(laptop, 'Play on here').waitFor();
    await isSound(laptop, 'elsewhere');
    await button(laptop, 'Play on here').click();
    await button(laptop, 'Continue').click();
    await laptop.getByText('Waiting for an opponent').waitFor();

    const devtools = await page.context().newCDPSession(page);
    await devtools.send('WebAuthn.enable');
    const options = {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    };
    await devtools.send('WebAuthn.addVirtualAuthenticator', { options });
    await confirm(page, 'Add a passkey', 'My phone');
    await page.getByText('My phone').waitFor();
    await button(page, 'Sign out').click();
    await button(page, 'Sign in with a passkey').click();
    await confirm(page, 'Make a token', 'My bot');
    await page.getByText(/^fgm_/).waitFor();
    await isSound(page, 'account');
    expect(
      JSON.parse((await download(button(page, 'Download my data'))).buffer).account.passkeys,
    ).toHaveLength(1);
    await confirm(page, 'Delete the account');
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  });

  it('a browser that is signed out loses the table, and gets it back with its key by signing in', async () => {
    const [elsewhere, opponent] = [
      await signUp(site.server.url, 'Nina'),
      await signUp(site.server.url, 'Petr'),
    ];
    const page = await signIn('Nina', PHONE);
    const { id, invite } = await opponent.ask('POST /matches', {
      name: 'x',
      variant: 'backgammon',
      length: 1,
      dice: 'live',
    });
    const host = await site.connect(await opponent.ask(`GET /me/matches/${id}/seat`));
    const table = new URL(`/m/${id}`, page.url()).href;
    await page.goto(`${table}#invite=${invite}`);
    await button(page, 'Sit down and play').click();
    await host.until(({ state }) => state.stage === 'play' && state.table.phase !== 'draw');

    await elsewhere.ask('POST /me/password', { password: PASSWORD, newPassword: PASSWORD });
    await page.getByText('You were signed out on this device').waitFor();
    await isSound(page, 'signed-out');
    await page.locator('.notice').getByRole('link', { name: 'Sign in' }).click();
    await page.locator('[type=password]').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Nina' }).waitFor();
    await page.goto(table);
    await resignMatch(page);
    expect(await host.finished()).toMatchObject({ alarm: null, keyChanges: [] });
    await page.getByText('Proved: every throw was made by both players together').waitFor();
  });

  it.each(['/account', '/admin'])('%s asks for no secret over plain HTTP on a LAN', async (path) => {
    const page = await site.open(site.server.url.replace('127.0.0.1', LAN_HOST) + path, PHONE);
    await page.getByRole('heading', { name: 'Signing in needs HTTPS' }).waitFor();
    expect(await page.locator('input').count()).toBe(0);
    await isSound(page, `needs-https-${path.slice(1)}`);
  });

  it('the HTTP reference offers to take a token only where that is safe', async () => {
    for (const host of ['localhost', LAN_HOST]) {
      const page = await site.open(`${site.server.url.replace('127.0.0.1', host)}/docs`);
      const authorize = page.locator('.auth-wrapper');
      await authorize.waitFor({ state: 'attached' });
      expect(await authorize.isVisible()).toBe(host === 'localhost');
      // Swagger UI brings an inline style of its own, which the site's policy blocks.
      page.faults = page.faults.filter((fault) => !/inline style|style-src-elem/.test(fault));
    }
  });

  it('two members meet by Play anyone, see the stakes, and one reports, blocks and wins; an admin follows it up', async () => {
    const [, rude] = [await signUp(site.server.url, 'Olga'), await signUp(site.server.url, 'Грубиян')];
    const page = await signIn('Olga', PHONE);
    await goTo(page, 'Play');
    await page.getByRole('link', { name: 'Play anyone' }).click();
    await link(page, 'Play the computer meanwhile').waitFor();
    await isSound(page, 'seeking');
    await link(page, 'Play the computer meanwhile').click();
    const seek = async () =>
      (await rude.ask('POST /pool', { variant: 'backgammon', length: 3, rated: true })).found;
    await expect.poll(seek).toBeTruthy();
    const seat = { server: site.server.url, ...(await seek()) };
    await checkIn(seat);
    await link(page, 'Look').click();
    await page.getByRole('cell', { name: /^\+\d/ }).first().waitFor();
    await isSound(page, 'offer');
    await button(page, 'Sit down').click();
    const opponent = await site.connect({ ...seat, id: await waitForMatch(seat) });
    await opponent.chat('you play like a fool');
    await expect.poll(() => page.getByRole('img', { name: 'member' }).count()).toBe(2);
    await site.picture(page, 'members-table-phone');
    await page.setViewportSize(DESKTOP.viewport);
    await button(page, 'Report this match to the admins').click();
    await page.getByText('Reported.').waitFor();
    await site.picture(page, 'members-table');
    await opponent.resignMatch();
    await page.getByText(/Olga: rating 15\d\d \(\+/).waitFor();
    await site.picture(page, 'members-result');
    await page.getByRole('button', { name: /blocking/ }).click();
    await button(page, 'Block').click();
    await button(page, 'Unblock').waitFor();

    const admin = await open('/admin/reports', DESKTOP);
    await admin.locator('[type=password]').fill(ADMIN_TOKEN);
    await admin.keyboard.press('Enter');
    await admin.getByText('you play like a fool').waitFor();
    await isSound(admin, 'reports');
    await admin.getByRole('link', { name: 'Грубиян member' }).click();
    await button(admin, 'Change').click();
    await admin.getByLabel('Silenced').check();
    await admin.getByLabel('Reason').fill('insults');
    await isSound(admin, 'change');
    await button(admin, 'Confirm').click();
    await admin.getByRole('cell', { name: 'Silenced insults' }).waitFor();
    await admin.setViewportSize(PHONE.viewport);
    await isSound(admin, 'console-phone');
  });

  it('open pages show a new name, and that their session has ended', async () => {
    const member = await signUp(site.server.url, 'Coarse');
    const change = (body) => admin(site.server.url)(`POST /members/${member.me.number}`, body);
    await change({ silenced: true, reason: 'insults' });
    const page = await signIn('Coarse', { ...PHONE, preferences: { language: 'ru' } });
    const { id } = await invite(member, new Visitor(site.server.url));
    const table = await open(`/m/${id}`, DESKTOP);
    await table.getByText('Coarse').first().waitFor();
    await change({ name: 'Polite', reason: 'the name' });
    await table.getByText('Polite').first().waitFor();
    await page.getByRole('heading', { name: 'Polite' }).waitFor();
    await page.getByText('Вам нельзя писать в чат. Причина: insults').waitFor();
    await isSound(page, 'measures');
    await member.ask('POST /me/password', { password: PASSWORD, newPassword: 'a new password' });
    await page.getByText('Вы вышли из аккаунта').waitFor();
    await link(page, 'Войти').waitFor();
    await isSound(page, 'signed-out');
  });

  it('the leaderboard leads to a profile, and that to a challenge, in Russian', async () => {
    const [star, fan] = [await signUp(site.server.url, 'Звезда'), await signUp(site.server.url, 'Pavel')];
    for (let round = 0; round < 10; round++)
      await beat(...(round % 3 === 1 ? [fan, star] : [star, fan]), { length: 25 });
    await expect
      .poll(async () => (await fan.ask('GET /ratings/backgammon/leaders')).leaders[0]?.played)
      .toBe(10);
    const page = await signIn('Pavel', { ...PHONE, preferences: { language: 'ru' } });
    await goTo(page, 'Рейтинг');
    await page.getByRole('radio', { name: 'Короткие нарды' }).check();
    await link(page, 'Звезда').waitFor();
    await isSound(page, 'leaders');
    await link(page, 'Звезда').click();
    await page.getByText('Побед: 7, поражений: 3').waitFor();
    await isSound(page, 'profile');
    await link(page, 'Вызвать на матч').click();
    await button(page, 'Далее').click();
    await page.getByRole('cell', { name: 'Соперник' }).waitFor();
    await button(page, 'Отправить вызов').click();
    await page.getByText('Ответа пока нет').waitFor();
    await isSound(page, 'challenges');

    const other = await signIn('Звезда', DESKTOP);
    await link(other, 'Look').click();
    await button(other, 'Accept').click();
    await link(page, 'К доске').click();
    await Promise.all([page, other].map((either) => either.waitForURL(/\/m\//)));
  });
});
