import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { checkIn, HostClient, waitForMatch } from '../../src/sdk/host.js';
import {
  KEYS,
  newSecret,
  REQUEST,
  SERVICE_KEYS,
  seatsOf,
  startReceiver,
} from '../integration/seating/support.js';
import {
  accessibilityFaults,
  DESKTOP,
  describeInBrowser,
  launchBrowser,
  openPage,
  PHONE,
} from '../support/browser.js';
import { steadyPort } from '../support/processes.js';
import { useSite } from './support/site.js';
import { button, resignMatch } from './support/table.js';

const ADMIN = 'token-of-the-admin-0123456789';
// Another site than 127.0.0.1, so the browser partitions the frame's storage.
const CLUB = `http://localhost:${await steadyPort()}`;
const receiver = await startReceiver();

describeInBrowser('a host application', () => {
  const site = useSite({
    SERVICE_KEYS,
    MATCH_CREATION: 'services',
    FRAME_ORIGINS: CLUB,
    ADMIN_TOKENS: `root:${ADMIN}`,
    WEBHOOK_URL: receiver.url,
    WEBHOOK_SECRET: newSecret(),
  });
  const host = (key = KEYS.studio) => new HostClient({ server: site.server.url, key });

  it('the example club pairs two members, frames their table through reloads, and lists the result', async () => {
    const env = { CLUB_KEY: KEYS.club, PORT: new URL(CLUB).port };
    const club = spawn(process.execPath, ['examples/club.js', site.server.url], { env });
    onTestFinished(() => club.kill());
    await once(club.stdout, 'data');
    const open = (path, device) => site.open(CLUB + path, { ...device, frames: site.server.url });
    const home = await open('/', DESKTOP);
    await home.getByLabel('Black').selectOption('boris');
    await button(home, 'Pair them').click();
    await home.getByRole('link', { name: 'Ann' }).click();
    const ann = home.frameLocator('iframe');
    await ann.getByText('Waiting for Борис').waitFor();
    expect(await ann.locator('.masthead').count()).toBe(0);
    expect(await ann.locator('html').getAttribute('data-theme')).toBe('dark');
    await site.picture(home, 'club-waiting');

    // Without partitioning, a frame gets no storage at all.
    const strict = await launchBrowser(['ThirdPartyStoragePartitioning']);
    onTestFinished(() => strict.close());
    const denied = await openPage(strict, `${CLUB}/boris`);
    await denied.frameLocator('iframe').getByRole('link', { name: 'Играть в новой вкладке' }).waitFor();
    expect((await host(KEYS.club).pairings()).pairings).toMatchObject([
      { state: 'waiting', black: { seenAt: null } },
    ]);

    const phone = await open('/boris', PHONE);
    const boris = phone.frameLocator('iframe');
    await boris.getByRole('button', { name: 'Запечатано' }).waitFor();
    for (const page of [home, phone]) await page.getByText('Playing', { exact: true }).waitFor();
    await button(ann, 'Ready').click();
    await button(boris, 'Готово').tap();
    await ann.locator('.move-list li').first().waitFor();
    await site.picture(phone, 'club-playing');

    await phone.reload();
    await home.frames()[1].evaluate(() => location.reload());
    await resignMatch(boris, 'ru');
    await ann.getByText(/^Proved: every throw/).waitFor();
    await boris.getByText(/^Доказано:/).waitFor();
    await home.getByText('Ended: resignation').waitFor();
    expect(await ann.getByText(/Rematch|New match/).count()).toBe(0);
    await site.picture(home, 'club-ended');
    await expect.poll(async () => (await fetch(CLUB)).text()).toContain('Ann and Борис: Ann wins');
  });

  it('a player who is early is told the time, and one whose match is called off is told that', async () => {
    const pairing = await host().pair({ ...REQUEST, opensAt: new Date(Date.now() + 600_000).toISOString() });
    const page = await site.open(pairing.seats.black.url.replace('#', '%23'), PHONE);
    await page.getByText(/^It starts on .*\(in \d+:\d\d\)$/).waitFor();
    await page.getByText('Ann', { exact: true }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await site.picture(page, 'pairing-early');
    await host().cancel(pairing.id);
    await page.getByText('This match has been called off.').waitFor();
    await page.goto(`${site.server.url}/p/${pairing.id}`);
    await page.getByText('The end of this link is missing').waitFor();
  });

  it('a link opens the match that a program on the other side checks in to', async () => {
    const pairing = await host().pair(REQUEST);
    const { white } = seatsOf(site.server.url, pairing);
    expect(await checkIn(white)).toBeNull();
    const page = await site.open(pairing.seats.black.url);
    await page.waitForURL(`**/m/${await waitForMatch(white)}`);
    await page.locator('.table').waitFor();
  });

  it('a player is told that maintenance holds the match, and then what staying away costs', async () => {
    const pairing = await host().pair(REQUEST);
    const page = await site.open(pairing.seats.black.url, PHONE);
    await page.getByText('Whoever has not come by').waitFor();
    const { drains } = site.server.context;
    await drains.set(true);
    onTestFinished(() => drains.set(false));
    await page.getByText('Maintenance has held up this match').waitFor();
    await page.locator('.notice-bar').waitFor();
    await site.picture(page, 'pairing-held-up');
    await drains.set(false);
    await waitForMatch(seatsOf(site.server.url, pairing).white);
    await page.getByText(/^Ann has \d+:\d\d to come back, or loses/).waitFor();
    await site.picture(page, 'pairing-away');
  });

  it('the lobby offers only what works', async () => {
    const page = await site.open('/', PHONE);
    await page.getByText('Matches between people are arranged for you').waitFor();
    expect(await page.locator('.way strong').allTextContents()).toEqual(['Play the computer']);
    expect(await page.locator('main button').count()).toBe(0);
    await site.picture(page, 'lobby-closed');
  });

  it('the console shows the webhooks that a receiver has stopped, drops one, and sends another', async () => {
    receiver.answer = () => 410;
    const { delivery } = site.server.context.database.prisma;
    const stopped = async () => {
      const { id } = await host().pair(REQUEST);
      await host().cancel(id);
      const where = { body: { contains: id }, failure: { not: null } };
      await expect.poll(() => delivery.count({ where })).toBe(1);
      return id;
    };
    const [id, unwanted] = [await stopped(), await stopped()];
    receiver.answer = () => 204;

    const page = await site.open('/admin/deliveries');
    await page.locator('input[type=password]').fill(ADMIN);
    await page.keyboard.press('Enter');
    const row = page.getByRole('row', { name: id });
    await row.getByText('HTTP 410').waitFor();
    await page.getByText('so nothing is being sent').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await site.picture(page, 'deliveries');
    await button(page.getByRole('row', { name: unwanted }), 'Drop').click();
    await button(page.getByRole('dialog'), 'Drop').click();
    await page.getByText('Dropped').waitFor();
    await row.getByRole('button', { name: 'Send now' }).click();
    await expect.poll(() => delivery.count({ where: { body: { contains: id } } })).toBe(0);
    expect(receiver.calls.findLast(({ body }) => body.includes(id)).status).toBe(204);
    expect(receiver.calls.filter(({ body }) => body.includes(unwanted))).toEqual([]);
    await button(page, 'Refresh').click();
    await page.getByText('No delivery is failing.').waitFor();
    receiver.close();
  });
});
