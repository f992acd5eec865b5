import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { createMatch, getMatch, joinMatch } from '../../src/entry/client.js';
import { leavePool, seekGame } from '../../src/sdk/matchmaking.js';
import { accessibilityFaults, describeInBrowser, download, PHONE } from '../support/browser.js';
import { untilSaved } from './support/receipts.js';
import { useSite } from './support/site.js';
import { button, MOVABLE } from './support/table.js';

const SITE_NAME = 'Club <b>"$&"</b>';
const FIRST_SCREEN_BYTES = 170_000;
const TERMS = { name: 'Ann', variant: 'backgammon', length: 3 };
/** The service worker would store the whole app for every page that a test opens. */
const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

function way(page, name) {
  return page.locator('.ways').getByText(name);
}

/** Counts what the page itself sees, and stands in for the system's share sheet. */
function watchTaps(page) {
  return page.evaluate(() => {
    window.taps = 0;
    addEventListener('pointerdown', () => window.taps++, { capture: true });
    navigator.share = async (shared) => Object.assign(window, { shared: { ...shared, taps: window.taps } });
  });
}

describeInBrowser('getting in', () => {
  const site = useSite({ SITE_NAME });
  const open = (address, options) => site.open(address, { ...SMALL_PHONE, ...options });
  const create = (terms) => createMatch(site.server.url, { ...TERMS, ...terms });

  describe('the first screen', () => {
    it('loads at most 170 KB compressed, fonts included, in the heavier language', async () => {
      const page = await open('/', { locale: 'ru-RU' });
      await page.locator('.empty-list').waitFor();
      const loaded = await page.evaluate(async () => {
        await document.fonts.ready;
        return performance.getEntriesByType('resource').map(({ name }) => name);
      });
      const sizes = await Promise.all(
        [...new Set([page.url(), ...loaded])].map(
          async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length,
        ),
      );
      expect(loaded.join()).toMatch(/\.js.*\.woff2/);
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(FIRST_SCREEN_BYTES);

      for (const part of await page.locator('.choice, .way, .opening-board, .options, .activity').all()) {
        const { y, height } = await part.boundingBox();
        expect(y + height).toBeLessThanOrEqual(640);
      }
      await site.picture(page, 'first-screen');
      expect(await page.title()).toContain(SITE_NAME);
      expect(await page.locator('.wordmark').textContent()).toBe(SITE_NAME);
    });

    it('starts at long nardy in Russian, for the computer too, until the player has chosen', async () => {
      const page = await open('/', { locale: 'ru-RU' });
      const chosen = () => page.locator('.welcome label:has(:checked)').textContent();
      const speak = async (language) => {
        await page.locator('.masthead > button').tap();
        await page.getByLabel(language).check();
        await page.keyboard.press('Escape');
      };
      expect(await page.locator('h1').textContent()).toContain('длинные нарды');
      await way(page, 'Играть с компьютером').tap();
      await page
        .locator('.table')
        .getByText(/Длинные нарды/)
        .first()
        .waitFor({ state: 'attached' });
      await page.goBack();
      expect(await chosen()).toBe('Длинные нарды');
      await speak('English');
      expect(await chosen()).toBe('Backgammon');
      await speak('Русский');
      await page.getByRole('radio', { name: 'Короткие нарды' }).check();
      await page.reload();
      expect(await chosen()).toBe('Короткие нарды');
    });

    it('shows whole names in its lists, however long', async () => {
      const { id } = await create({ listed: true, name: 'Константин Вознесенский', length: 13 });
      await joinMatch(site.server.url, id, { name: 'Ш'.repeat(24) });
      const page = await open('/', { locale: 'ru-RU' });
      const row = page.getByRole('link', { name: /Константин/ });
      await row.waitFor();
      await site.picture(page, 'long-names');
      const cut = (names) => names.map((name) => name.scrollWidth - name.clientWidth);
      expect(await row.locator('bdi').evaluateAll(cut)).toEqual([0, 0]);
    });

    it('has a first move against the computer after two taps', async () => {
      const page = await site.open('/', PHONE);
      await page.getByRole('link', { name: 'Play the computer' }).tap();
      await page.getByRole('button', { name: 'Draw for the first move' }).tap();
      await page.locator('.move-list .move').first().waitFor();
    });

    it('has an invitation in the share sheet after two taps, and asks for a name only once', async () => {
      const page = await open('/');
      const share = async () => {
        await button(page, 'Send the invitation').tap();
        return page.evaluate(() => window.shared);
      };
      await watchTaps(page);
      await way(page, 'Play a friend').tap();
      await page.getByRole('dialog').waitFor();
      await page.keyboard.type('Ann\n');
      expect(await share()).toMatchObject({ taps: 2, text: 'Play backgammon with me, to 3 points.' });
      await page.getByText('Nobody can choose or foresee the dice').waitFor();
      await button(page, 'QR code').tap();
      await page.getByRole('img', { name: 'QR code' }).waitFor();
      expect(await accessibilityFaults(page)).toEqual([]);

      await page.goto(site.server.url);
      await page.getByText('Options').tap();
      await page.getByRole('radio', { name: 'Long nardy' }).check();
      expect(await accessibilityFaults(page)).toEqual([]);
      await page.reload();
      await watchTaps(page);
      await way(page, 'Play a friend').tap();
      const { taps, url } = await share();
      expect(taps).toBe(2);
      const [, id, invite] = /\/m\/(\w+)#invite=([\w-]+)/.exec(url);
      await joinMatch(site.server.url, id, { name: 'Bob', invite });
      expect(await getMatch(site.server.url, id)).toMatchObject({
        variant: 'long-nardy',
        white: { name: 'Ann' },
      });
    });

    it('goes on seeking when an opponent declines, takes an open table, and leads back to a running match', async () => {
      const page = await open('/');
      await way(page, 'Play anyone').tap();
      await page.getByLabel('Your name').fill('Bob');
      await button(page, 'Find an opponent').tap();
      const [access, token] = [{ server: site.server.url }, 'f'.repeat(32)];
      await expect.poll(() => seekGame(access, { ...TERMS, name: 'Fickle', token })).toBeTruthy();
      await button(page, 'Sit down').tap();
      await page.getByText('Waiting for Fickle').waitFor();
      await site.picture(page, 'queue-seated');
      await leavePool(access, token);
      await page.getByText('Fickle did not sit down. You lose nothing').waitFor();
      await site.picture(page, 'queue-goes-on');

      const there = await create({ listed: true, name: 'There' });
      const host = await site.connect(there);
      await button(page, 'Sit down').tap();
      await page.waitForURL(new RegExp(there.id));
      expect((await host.until(({ state }) => state.black)).state.black.name).toBe('Bob');

      await page.goBack();
      await way(page, 'Play anyone').tap();
      await page.getByText('You are already in a match').waitFor();
      expect(await button(page, 'Decline').count()).toBe(0);
      await site.picture(page, 'queue-running');
      await button(page, 'Back to the match').tap();
      await page.waitForURL(new RegExp(there.id));
    });

    it('seeks in one tab at a time, and gets over an offer that is gone before it is read', async () => {
      const first = await open('/play?start&variant=backgammon&length=5', { preferences: { name: 'Bob' } });
      await button(first, 'Stop looking').waitFor();
      const second = await first.context().newPage();
      await second.goto(`${site.server.url}/play?start&variant=backgammon&length=7`);
      await first.getByText('You are now looking in another tab').waitFor();
      await site.picture(first, 'queue-elsewhere');

      const refusal = { error: { code: 'wrong-token', message: 'That token holds no seat here.' } };
      await second.route(/pairings\/.*\/seat/, (route) => route.fulfill({ status: 403, json: refusal }));
      const [access, token] = [{ server: site.server.url }, 'g'.repeat(32)];
      await expect.poll(() => seekGame(access, { ...TERMS, length: 7, token })).toBeTruthy();
      await second.getByText('The search has stopped').waitFor();
      await button(second, 'Find an opponent').waitFor();
      await leavePool(access, token);
    });

    it('asks nothing while nothing happens, and in a hidden tab gets over a lost socket and a failed request', async () => {
      const page = await open('/');
      let socket;
      await page.routeWebSocket(/news/, (route) => {
        socket = route;
        route.connectToServer();
      });
      await page.addInitScript(() => {
        Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
      });
      await page.reload({ waitUntil: 'networkidle' });
      await expect(page.waitForRequest(/\/api\//, { timeout: 4500 })).rejects.toThrow('Timeout');

      await page.route(
        /v1\/lobby/,
        (route) => route.fulfill({ body: '{', contentType: 'application/json' }),
        { times: 1 },
      );
      await socket.close();
      await create({ listed: true, name: 'Meanwhile', length: 11 });
      await page.getByRole('link', { name: /Meanwhile.*Join/ }).waitFor();
    });
  });

  describe('an invitation', () => {
    it('has a preview that names the host and the terms as text, and never the secret', async () => {
      const { id, invite } = await create({ name: '"><i>$`Ann', length: 21, clock: 'fast' });
      const read = async (path) => (await fetch(site.server.url + path)).text();
      const english = await read(`/m/${id}%23invite=${invite}`);
      expect(english).toContain('"og:title" content="&quot;&gt;&lt;i&gt;$`Ann invites you to play"');
      expect(english).toContain('Backgammon to 21 points, with the cube, fast clock, sealed dice.');
      expect(english).toContain('<title>Club &lt;b&gt;&quot;$&amp;&quot;&lt;/b&gt;</title>');
      expect(english).not.toContain(invite);
      expect(await read(`/m/${id}?lang=ru`)).toContain('Короткие нарды до 21 очка');
      expect(await read('/m/unknown')).toContain('with dice that anyone can check');
      expect(JSON.parse(await read('/manifest.webmanifest')).name).toBe(SITE_NAME);
    });

    it('shows its terms before the code of the table has come, and offers a reload if that is lost', async () => {
      const { id, invite } = await create();
      const guest = await open('/healthz', { preferences: { name: 'Bob' } });
      const held = [];
      await guest.route(/online-table-.*js$/, (route) => held.push(route));
      await guest.goto(`${site.server.url}/m/${id}#invite=${invite}`, { waitUntil: 'commit' });
      await button(guest, 'Accept the invitation').waitFor();
      await site.picture(guest, 'invitation');
      await expect.poll(() => held.length).toBe(1);
      // The browser may ask once more, and that is lost too.
      await guest.route(/online-table-.*js$/, (route) => route.abort());
      await held[0].abort();
      const reload = guest.getByRole('button', { name: 'Reload' });
      await reload.waitFor();
      await guest.unrouteAll();
      await reload.tap();
      await button(guest, 'Accept the invitation').tap();
      await button(guest, 'Cancel the match').waitFor();
      await site.picture(guest, 'accepted');
    });

    it('gives the seat to a guest who never got the answer to their acceptance', async () => {
      const { id, invite } = await create();
      const guest = await open(`/m/${id}#invite=${invite}`, { preferences: { name: 'Bob' } });
      await guest.route(/\/join$/, async (route) => {
        await route.fetch();
        await route.abort();
      });
      await button(guest, 'Accept the invitation').tap();
      await guest.getByRole('alert').waitFor();
      await guest.unrouteAll({ behavior: 'wait' });
      await guest.reload();
      await button(guest, 'Cancel the match').waitFor();
    });

    it('says what a bare address lacks, follows the real link, and tells a latecomer', async () => {
      const { id, invite } = await create();
      const guest = await open(`/m/${id}`);
      await guest.getByText('Ask Ann to press “Copy link”').waitFor();
      await guest.evaluate((hash) => Object.assign(location, { hash }), `invite=${invite}`);
      await guest.getByRole('heading', { name: 'A seat is free' }).waitFor();

      await guest.goto(`${site.server.url}/m/${id}%23invite%3D${invite}.`);
      await guest.getByLabel('Your name').fill('Bob');
      await button(guest, 'Accept the invitation').tap();
      await guest.getByText('Ann is not at the board').waitFor();
      await guest.getByText('No clock runs, and you may close this page').waitFor();

      const late = await open(`/m/${id}#invite=${invite}`);
      await late.getByText('already used: Bob took the seat').waitFor();
    });

    it('calls back a host who has left the table, and is never offered to them', async () => {
      await create({ listed: true, length: 7 });
      const host = await open('/');
      await host.getByText('Options').tap();
      await host.getByLabel('Your name').fill('Host');
      await host.getByLabel('Length').selectOption('9');
      await host.getByLabel('Let anybody take the other seat').check();
      await way(host, 'Play a friend').tap();
      await host.getByText('Waiting for an opponent').waitFor();
      const own = new URL(host.url()).pathname.split('/').at(-1);
      await host.goBack();
      await host.getByRole('link', { name: /Host.*Waiting/ }).waitFor();
      await host.getByRole('link', { name: /Ann.*7 points.*Join/ }).waitFor();
      expect(await host.getByRole('link', { name: /Host.*Join/ }).count()).toBe(0);

      const bob = await site.connect(await joinMatch(site.server.url, own, { name: 'Bob' }));
      await host.getByRole('link', { name: /Host.*Bob.*Opponent is here/ }).waitFor();
      await expect.poll(() => host.title()).toMatch(/^Bob has come to play/);
      await host.getByRole('link', { name: 'Go to the board' }).tap();
      await bob.until(({ state }) => state.dice.archive);
      expect(await host.title()).not.toContain('has come');
    });

    it('waits for a host who has stepped away, and can be paused once both are there', async () => {
      // A forced play would turn the request for a pause down.
      const russian = { ...SMALL_PHONE, preferences: { language: 'ru', playForced: false } };
      const host = await site.open('/', russian);
      await host.clock.install();
      await way(host, 'Играть с другом').tap();
      await host.getByLabel('Ваше имя').fill('Аня');
      await host.keyboard.press('Enter');
      const link = await host.getByLabel('Ссылка-приглашение').inputValue();
      await site.picture(host, 'invitation-waiting');
      await host.clock.fastForward('03:01');
      await host.getByText('Без вас матч не начнётся').waitFor();

      const friend = await site.open(link, russian);
      await friend.getByLabel('Ваше имя').fill('Борис');
      const accept = button(friend, 'Принять приглашение');
      const { y, height } = await accept.boundingBox();
      expect(y + height).toBeLessThan(SMALL_PHONE.viewport.height);
      await site.picture(friend, 'invitation-host-away');
      await accept.tap();
      await friend.getByRole('button', { name: /Я за доской/ }).waitFor();
      await site.picture(friend, 'invitation-alone');
      await host.getByRole('heading', { name: 'Борис ждёт за доской' }).waitFor();
      await site.picture(host, 'invitation-stepped-away');

      await host.touchscreen.tap(4, 600);
      for (const page of [host, friend]) await button(page, 'Готово').tap();
      await Promise.any([host, friend].map((page) => page.locator(MOVABLE).first().waitFor()));
      await button(friend, 'Попросить паузу').tap();
      await host.getByText('Борис просит паузу').waitFor();
      await site.picture(host, 'pause-asked');
      await button(host, 'Пауза').tap();
      await button(friend, 'Продолжить игру').tap();
      await host.getByText('Борис предлагает продолжить').waitFor();
      await site.picture(host, 'pause-on');
      await button(host, 'Продолжить игру').tap();
      await friend.locator('.clock[data-running=true]').waitFor();

      await button(friend, 'Попросить паузу').tap();
      await button(host, 'Пауза').tap();
      await button(host, 'Продолжить игру').tap();
      const isHostReady = friend.getByText('Аня предлагает продолжить');
      await isHostReady.waitFor();
      await host.clock.fastForward('03:01');
      await isHostReady.waitFor({ state: 'hidden' });
      for (const page of [host, friend]) await button(page, 'Продолжить игру').tap();
      await friend.locator('.clock[data-running=true]').waitFor();
    });
  });

  describe('a seat', () => {
    it('checks its link whenever the browser hints that it may be dead', async () => {
      const { page } = await site.against({}, SMALL_PHONE);
      let pings = 0;
      let answers = 0;
      page.on('websocket', (socket) => {
        socket.on('framesent', ({ payload }) => (pings += payload.includes('"ping"')));
        socket.on('framereceived', ({ payload }) => (answers += payload.includes('"time"')));
      });
      await page.reload();
      await page.getByText('Waiting for an opponent').waitFor();
      for (const type of ['offline', 'online', 'visibilitychange']) {
        const [pingsBefore, answersBefore] = [pings, answers];
        await page.evaluate((type) => document.dispatchEvent(new Event(type, { bubbles: true })), type);
        // Well short of the ping that an idle socket sends by itself.
        await expect
          .poll(() => pings > pingsBefore && answers > answersBefore, { timeout: 10_000 })
          .toBe(true);
      }
    });

    it('shows a line of chat that arrives out of sight', async () => {
      const { page, join } = await site.against({ privateChat: true }, SMALL_PHONE);
      const bob = await join();
      await button(page, 'Ready').waitFor();
      await page.getByText('Only you two and the site’s admins can read this chat.').waitFor();
      await bob.chat('<i>Good luck</i>');
      const toast = page.locator('.toast').getByText('<i>Good luck</i>');
      await toast.waitFor();
      await page.getByRole('log').scrollIntoViewIfNeeded();
      await toast.waitFor({ state: 'detached' });
    });

    it('keeps its receipt within reach when the server is down or has lost the match', async () => {
      const { page, id, join } = await site.against({}, SMALL_PHONE);
      const bob = await join();
      await bob.until(({ state }) => state.dice.archive);
      await Promise.all([bob.ready(), button(page, 'Ready').tap()]);
      await page.locator('.draw-card').waitFor();
      const savedReceipt = async (name) => JSON.parse((await download(button(page, name))).buffer);
      const cutOff = async (answer) => {
        await page.route('**/api/**', answer);
        await page.goto(site.server.url);
      };

      await untilSaved(page, { type: 'drawn' });
      await cutOff((route) => route.abort());
      await page.getByRole('link', { name: /Ann.*Bob.*Saved copy/ }).tap();
      await page.getByText(/^Consistent:/).waitFor();
      const running = await savedReceipt('Receipt');
      expect(running.events.map(({ type }) => type)).toContain('drawn');
      expect(running.games[0]).not.toHaveProperty('sequence');
      expect(await accessibilityFaults(page)).toEqual([]);

      await page.unrouteAll();
      await page.locator('.table').waitFor();
      await bob.resignMatch();
      // Chromium makes no promise to a site that it has just met.
      await page.getByText('This browser may forget the match').waitFor();
      const whole = await savedReceipt('Save the receipt');
      expect(whole.games[0].sequence).toHaveLength(3999);

      await untilSaved(page, { seq: whole.events.at(-1).seq });
      const error = { code: 'not-found', message: 'There is no such match.', retryable: false };
      await cutOff((route) => route.fulfill({ status: 404, json: { error } }));
      expect((await savedReceipt('Save the receipt')).events).toEqual(whole.events);
      await page.getByRole('link', { name: /Ann.*Bob.*Won/ }).tap();
      await page.getByText('The server says that it has no such match.').waitFor();
      await page.getByText(/^Proved:/).waitFor();
      expect(page.url()).toContain(id);
    });

    it('asks the browser to keep its storage', async () => {
      const { id, invite } = await create();
      const page = await open(`/m/${id}#invite=${invite}`);
      await page.evaluate(() => {
        navigator.storage.persist = async () => (window.isAsked = true);
      });
      await page.getByLabel('Your name').fill('Bob');
      await button(page, 'Accept the invitation').tap();
      await expect.poll(() => page.evaluate(() => window.isAsked)).toBe(true);
    });

    it('moves to another device, whose verdict is whole once the first one’s receipt is added', async () => {
      const { page: first, join } = await site.against({});
      const bob = await join();
      await bob.until(({ state }) => state.dice.archive);
      await Promise.all([bob.ready(), button(first, 'Ready').click()]);
      await first.locator('.draw-card').waitFor();
      await button(first, 'Continue on another device').click();
      const link = await first.getByLabel('Link to your seat').inputValue();
      const keyless = await open(link.replace(/&key=.*/, ''));
      await keyless.getByRole('heading', { name: 'This game is on your other device' }).waitFor();
      await site.picture(keyless, 'dice-elsewhere');
      await keyless.close();
      const second = await open(link);
      await second.locator('.table').waitFor();
      await bob.resignMatch();
      await second.getByText(/^Consistent:/).waitFor();

      await first.reload();
      const receipt = await download(button(first, 'Receipt'));
      const add = (file) =>
        second.locator('input[type=file]').setInputFiles({ mimeType: 'text/plain', ...file });
      await add(await download(button(first, 'Match log')));
      await second.getByText('That file is not a receipt.').waitFor();
      await add(receipt);
      await second.getByText(/^Proved:/).waitFor();
      await second.reload();
      await second.getByText('The verdict includes the receipt of another device.').waitFor();
      await second.getByText(/^Proved:/).waitFor();
    });
  });
});
