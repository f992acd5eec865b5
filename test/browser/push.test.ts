import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeInBrowser, launchBrowser, openPage, PHONE } from '../support/browser.js';
import { startPushService } from '../support/push-service.js';
import { startTestServer } from '../support/server.js';
import { button, playUntil, resignMatch } from './support/table.js';

/** Only this is not the browser's own: it would subscribe at its maker's service. */
function subscribeAtStandIn() {
  const held = () => {
    const json = JSON.parse(localStorage.getItem('stand-in'));
    const unsubscribe = async () => localStorage.removeItem('stand-in');
    return json && { ...json, options: {}, toJSON: () => json, unsubscribe };
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (!held()) localStorage.setItem('stand-in', JSON.stringify(await subscribeWith(applicationServerKey)));
    return held();
  };
}

/** In the service worker. Polling will not do: Chromium can forget a notification that is listed while it is being shown. */
function watchShowing() {
  const show = registration.showNotification.bind(registration);
  self.hasShown = new Promise((resolve) => {
    registration.showNotification = (...args) => show(...args).then(resolve);
  });
}

describeInBrowser('notifications', () => {
  let browser, server, service;
  beforeAll(async () => {
    service = await startPushService();
    server = await startTestServer({ AUDIT_SECONDS: '0' }, { pushStandIn: service.origin });
    // The headless shell shows no notifications. The whole browser needs no system for them.
    browser = await launchBrowser(['NativeNotifications', 'SystemNotifications']);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    service?.close();
  });

  const picture = (page, name) =>
    process.env.SCREENS && page.screenshot({ path: `${process.env.SCREENS}/${name}.png`, fullPage: true });

  /** A phone whose only lasting tab shows no page of the site. */
  async function phoneOf(name) {
    const options = {
      ...PHONE,
      serviceWorkers: 'allow',
      permissions: ['notifications'],
      preferences: { name },
    };
    const blank = await openPage(browser, `${server.url}/healthz`, options);
    const context = blank.context();
    const debug = await context.newCDPSession(blank);
    let registrationId;
    debug.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
      registrationId = registrations[0]?.registrationId ?? registrationId;
    });
    await debug.send('ServiceWorker.enable');
    const phone = {
      faults: blank.faults,
      device: undefined,
      async open(address) {
        const page = await context.newPage();
        await page.goto(new URL(address, server.url).href);
        return Object.assign(page, { hasTouch: true });
      },
      shown: () =>
        blank.evaluate(async () =>
          (await (await navigator.serviceWorker.ready).getNotifications()).map(({ title, data }) => ({
            title,
            data,
          })),
        ),
      /** Hands the service worker what the stand-in has decrypted, and gives the page that its notification names. */
      async isCalled(title) {
        await expect.poll(() => phone.device.messages).toMatchObject([{ title }]);
        const data = JSON.stringify(phone.device.messages.pop());
        const [worker] = context.serviceWorkers();
        await worker.evaluate(watchShowing);
        await debug.send('ServiceWorker.deliverPushMessage', { origin: server.url, registrationId, data });
        await worker.evaluate(() => self.hasShown);
        const shown = await phone.shown();
        expect(shown).toMatchObject([{ title }]);
        return shown[0].data;
      },
    };
    await context.exposeFunction('subscribeWith', (key) => {
      phone.device = service.subscribe(key);
      return phone.device.subscription;
    });
    await context.addInitScript(subscribeAtStandIn);
    return phone;
  }

  async function askToBeCalled(phone, page, name) {
    const offer = button(page, 'Notify me when my friend comes');
    await offer.waitFor();
    expect(phone.device).toBeUndefined();
    await picture(page, name);
    await offer.tap();
    await page.getByText('You will be notified when your friend comes.').waitFor();
  }

  it('two friends who both close the page are called to it, and finish a proved match', {
    timeout: 300_000,
  }, async () => {
    const [ann, bob] = [await phoneOf('Ann'), await phoneOf('Bob')];
    const inviting = await ann.open('/');
    await inviting.getByRole('button', { name: 'Play a friend' }).tap();
    await askToBeCalled(ann, inviting, 'push-host');
    const link = await inviting.getByLabel('Invitation link').inputValue();
    await inviting.close();

    const accepting = await bob.open(link);
    await button(accepting, 'Accept the invitation').tap();
    await accepting.getByText('Ann gets a notification').waitFor();
    await askToBeCalled(bob, accepting, 'push-friend');
    await accepting.close();

    const host = await ann.open(await ann.isCalled('Bob has come to play'));
    await host.getByText('Bob is not at the board').waitFor();
    await expect.poll(ann.shown).toEqual([]);
    const guest = await bob.open(await bob.isCalled('Ann has come to play'));

    await playUntil([host, guest], async () => (await host.locator('.move').count()) > 2);
    await resignMatch(guest);
    for (const page of [host, guest])
      await page
        .getByText(/^Proved/)
        .first()
        .waitFor();

    await host.getByRole('banner').getByRole('button', { name: 'Settings' }).tap();
    await host.getByLabel('Notify me when I am wanted').uncheck();
    await expect.poll(() => server.context.database.prisma.pushSubscription.count()).toBe(1);
    expect([...ann.faults, ...bob.faults, ...ann.device.messages, ...bob.device.messages]).toEqual([]);
  });
});
