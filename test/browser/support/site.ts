import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { createMatch, joinMatch, MatchClient, memoryStore } from '../../../src/entry/client.js';
import { launchBrowser, openPage } from '../../support/browser.js';
import { startTestServer } from '../../support/server.js';

/** A real server with the built app, and a browser. No page that a test opens may end with a fault. */
export function useSite(settings = {}, serverOptions = {}) {
  const pages = [];
  const clients = [];
  let browser;
  const site = {
    server: undefined,

    async open(address, options) {
      const page = await openPage(browser, new URL(address, site.server.url).href, options);
      pages.push(page);
      return page;
    },

    /** For a person to look at, when SCREENS names a folder. */
    async picture(page, name) {
      if (process.env.SCREENS)
        await page.screenshot({ path: `${process.env.SCREENS}/${name}.png`, fullPage: true });
    },

    /** An SDK client, which is closed after the test. */
    async connect(ticket) {
      clients.push(await MatchClient.connect({ server: site.server.url, store: memoryStore(), ...ticket }));
      return clients.at(-1);
    },

    /** A match in which the browser is white, by the link for another device, and the SDK is black. */
    async against(terms, options, opponentOptions = {}) {
      const { url } = site.server;
      const white = await createMatch(url, {
        name: 'Ann',
        variant: 'backgammon',
        length: 3,
        clock: 'relaxed',
        ...terms,
      });
      const link = `/m/${white.id}#token=${white.token}`;
      const page = await site.open(link, options);
      await page.getByText('Waiting for an opponent').waitFor();
      const join = async (player = { name: 'Bob' }) => {
        const black = await joinMatch(url, white.id, { ...player, invite: white.invite });
        return site.connect({ ...black, ...opponentOptions });
      };
      return { id: white.id, link, page, join };
    },
  };

  beforeAll(async () => {
    browser = await launchBrowser();
    site.server = await startTestServer(
      {
        OFFSET_SECONDS: '120',
        REQUESTS_PER_MINUTE: '100000',
        ...settings,
      },
      serverOptions,
    );
  });

  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail')
      for (const [index, page] of pages.entries()) await site.picture(page, `failed-${task.id}-${index}`);
    for (const client of clients.splice(0)) client.close();
    const faults = pages.flatMap((page) => page.faults);
    await Promise.all(pages.splice(0).map((page) => page.context().close()));
    expect(faults).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await site.server?.close();
  });
  return site;
}
