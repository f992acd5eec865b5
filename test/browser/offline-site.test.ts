import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import {
  accessibilityFaults,
  copyWebApp,
  DESKTOP,
  describeInBrowser,
  launchBrowser,
  openPage,
} from '../support/browser.js';
import { startTestServer } from '../support/server.js';
import { button, playUntil, SAVE_KEY, untilStored } from './offline-support.js';
import { goTo } from './support/table.js';

describeInBrowser('the installed app', () => {
  let app;
  let browser;
  let server;
  let host;
  const hostSite = createServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end('<p>A club'),
  );

  beforeAll(async () => {
    [app, browser] = await Promise.all([copyWebApp(), launchBrowser()]);
    await once(hostSite.listen(0, '127.0.0.1'), 'listening');
    host = `http://127.0.0.1:${hostSite.address().port}`;
    server = await startTestServer({ WEB_ROOT: app.root, FRAME_ORIGINS: host, OFFSET_SECONDS: '120' });
  }, 240_000);

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    await app?.remove();
    hostSite.close();
  });

  async function visit(path, preferences) {
    const page = await openPage(browser, `${server.url}${path}`, {
      ...DESKTOP,
      preferences,
      serviceWorkers: 'allow',
    });
    onTestFinished(() => page.context().close());
    return page;
  }

  async function install(path) {
    const page = await visit(path);
    await untilStored(page);
    return page;
  }

  test('has a manifest that Chromium accepts, with icons of the stated sizes', async () => {
    const page = await visit('/');
    const { errors, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
    const { display, icons } = JSON.parse(data);
    expect({ errors, display }).toEqual({ errors: [], display: 'standalone' });
    const sizes = await page.evaluate(
      (icons) =>
        Promise.all(
          icons.map(async ({ src }) => {
            const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
            return `${width}x${height}`;
          }),
        ),
      icons,
    );
    expect(sizes).toEqual(icons.map((icon) => icon.sizes));
    expect(sizes).toEqual(expect.arrayContaining(['192x192', '512x512']));
  });

  test('leaves the addresses of the server to the server', async () => {
    const page = await install('/');
    const expected = {
      '/help': true,
      '/m/unknown': true,
      '/api/v1/site': false,
      '/docs': false,
      '/admin': false,
      '/admin/matches': false,
      '/admin.html': false,
      '/metrics': false,
      '/healthz': false,
      '/readyz?full': false,
    };
    const answered = {};
    for (const path of Object.keys(expected)) {
      const [response] = await Promise.all([
        page.waitForResponse(`${server.url}${path}`),
        page.evaluate((to) => location.assign(to), path),
      ]);
      answered[path] = response.fromServiceWorker();
      await page.waitForURL((url) => url.pathname.startsWith(path.split('?')[0]));
    }
    expect(answered).toEqual(expected);
  });

  test('leaves a frame to the server, whose headers allow it however late they come', async () => {
    const page = await install('/');
    await page.goto(host);
    const [response] = await Promise.all([
      page.waitForResponse(`${server.url}/m/unknown`),
      page.setContent(`<iframe src="${server.url}/m/unknown"></iframe>`),
    ]);
    await page.frameLocator('iframe').getByText('There is no such match').waitFor();
    expect(await page.frames()[1].evaluate(() => navigator.serviceWorker.controller?.state)).toBe(
      'activated',
    );
    expect(response.fromServiceWorker()).toBe(false);
  });

  test('two tabs show one match, which a slow one cannot turn back', async () => {
    // A forced move would be played while the tabs are compared.
    const first = await visit('/offline', { playForced: false });
    await button(first, 'Draw for the first move').waitFor();
    const second = await first.context().newPage();
    await second.goto(first.url());
    await button(second, 'Draw for the first move').click();
    const saved = () => second.evaluate((key) => localStorage.getItem(key), SAVE_KEY);
    const earlier = await saved();
    await playUntil(first, '.move-list li:nth-child(6)');
    await playUntil(first, '[data-movable=true]');
    const moves = await first.locator('.move-list').textContent();
    await expect.poll(() => second.locator('.move-list').textContent()).toBe(moves);

    const latest = await saved();
    await second.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE_KEY, earlier]);
    await expect
      .poll(async () => JSON.parse(await saved()).events.length)
      .toBe(JSON.parse(latest).events.length);
    expect(await first.locator('.move-list').textContent()).toBe(moves);
  });

  test('takes a new version at the next page, and not under a game', async () => {
    const page = await install('/offline');
    await button(page, 'Draw for the first move').click();
    const index = join(app.root, 'index.html');
    writeFileSync(index, readFileSync(index, 'utf8').replace('<html', '<html data-release="next"'));
    appendFileSync(join(app.root, 'service-worker.js'), '\n// The next release.\n');
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          navigator.serviceWorker.addEventListener('controllerchange', resolve);
          document.dispatchEvent(new Event('visibilitychange'));
        }),
    );
    await playUntil(page, '.move-list li:nth-child(5)');
    expect(await page.locator('html').getAttribute('data-release')).toBeNull();
    await goTo(page, 'Help');
    await page.locator('html[data-release=next] .help').waitFor();
  });

  test('seats a bot for honesty control, which outlasts a reload and plays a rematch', async () => {
    const page = await visit('/verify');
    const playSomeTurns = async (rows) => {
      await button(page, 'Ready').click();
      await playUntil(page, `.move-list li:nth-child(${rows})`);
    };
    await button(page, 'See the dice checked, against a bot').click();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Start').click();
    await page.getByText('its dice are made on this device').waitFor();
    await playSomeTurns(4);
    expect(await page.locator('.player-bar.top .player-name').textContent()).toBe('ComputerBot');
    // The bot would be left behind in this browser.
    expect(await button(page, 'Continue on another device').count()).toBe(0);

    await page.reload();
    await playUntil(page, '.verdict');
    expect(await page.locator('.verdict').first().getAttribute('data-verdict')).toBe('proved');

    const firstMatch = page.url();
    await page.getByRole('button', { name: /rematch/i }).click();
    await page.waitForURL((url) => url.href !== firstMatch);
    await playSomeTurns(6);
    expect(page.faults).toEqual([]);
  }, 240_000);
});
