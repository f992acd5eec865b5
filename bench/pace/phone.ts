import { Worker as Thread } from 'node:worker_threads';
import { chromium, type Page } from 'playwright-core';
import { launchOptions, PHONE } from '../../test/support/browser.js';
import type { Front } from './caddy.js';
import { slowLink } from './slow-link.js';

const PATIENCE_MS = 60_000;

export interface Phone {
  /** The site, by way of the slow link. */
  readonly site: string;
  /** Turns both the slow CPU and the slow link on or off. */
  setSlow(isSlow: boolean): void;
  /** In a profile that has never seen the site. */
  newPage(): Promise<Page>;
  close(): Promise<void>;
}

/** Notes when the browser has drawn the first frame with a match for each selector. */
function noteFirstFrames(selectors: readonly string[]): void {
  const frames: Record<string, Promise<number>> = {};
  for (const selector of selectors)
    frames[selector] = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      }).observe(document, { subtree: true, childList: true, attributes: true });
    });
  Object.assign(window, { firstFrames: frames });
}

const SIGHTS = { form: '.invitation [type=submit]', board: '.table .board', verdict: '.verdict-link' };

/** By `Date.now()`. It is noted in the page, since asking a slowed browser takes time too. */
export async function timeOfSight(page: Page, sight: keyof typeof SIGHTS): Promise<number> {
  await page.waitForFunction((selector) => !!document.querySelector(selector), SIGHTS[sight], {
    polling: 200,
  });
  return page.evaluate(`firstFrames[${JSON.stringify(SIGHTS[sight])}]`);
}

/** A Chromium with a phone's screen, a quarter of this machine's speed, and a slow link to the site. */
export async function startPhone({ url, keyHash }: Front): Promise<Phone> {
  const options = launchOptions();
  if (keyHash) options.args.push(`--ignore-certificate-errors-spki-list=${keyHash}`);
  const chrome = await chromium.launchServer({ ...options, host: '127.0.0.1' });
  const [browser, link] = [await chromium.connect(chrome.wsEndpoint()), await slowLink(url)];
  const flag = new Int32Array(new SharedArrayBuffer(4));
  // Playwright starts the browser as the leader of a group of processes.
  const workerData = { group: chrome.process().pid, isSlow: flag };
  const brake = new Thread(new URL('./slow-cpu.js', import.meta.url), { workerData, execArgv: [] });
  const setSlow = (isSlow: boolean): void => {
    link.isSlow = isSlow;
    Atomics.store(flag, 0, Number(isSlow));
    Atomics.notify(flag, 0);
  };
  setSlow(false);
  return {
    site: link.url,
    setSlow,
    async newPage() {
      const state = { name: 'Bob', autoRoll: false, playForced: false };
      const preferences = { name: 'fairgammon-preferences', value: JSON.stringify({ state, version: 1 }) };
      const context = await browser.newContext({
        ...PHONE,
        locale: 'en-GB',
        // With no GPU, animations would cost far more than on a phone.
        reducedMotion: 'reduce',
        storageState: { cookies: [], origins: [{ origin: link.url, localStorage: [preferences] }] },
      });
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript(noteFirstFrames, Object.values(SIGHTS));
      return context.newPage();
    },
    async close() {
      await brake.terminate();
      await chrome.kill();
      link.close();
    },
  };
}

/** Measures the slowing itself, on a page of the site, so that a run shows that it was what it claims. */
export async function describePhone(phone: Phone): Promise<string> {
  const page = await phone.newPage();
  await page.goto(`${phone.site}/healthz`);
  const loop = `{ const start = performance.now(); let sum = 0;
    for (let step = 0; step < 4e7; step++) sum = (sum * 31 + step) | 0;
    postMessage([performance.now() - start, sum]); }`;
  const inWorker = (): Promise<number> =>
    page.evaluate(
      (code) =>
        new Promise<number>((resolve) => {
          new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => resolve(data[0]);
        }),
      loop,
    );
  const usual = Math.min(await inWorker(), await inWorker());
  phone.setSlow(true);
  const slowed = await inWorker();
  const roundTrip = await page.evaluate(async () => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/api/v1/news`);
    await new Promise((resolve) => socket.addEventListener('open', resolve));
    const start = performance.now();
    socket.send(JSON.stringify({ watch: [{ topic: 'match:none' }] }));
    await new Promise((resolve) => socket.addEventListener('message', resolve));
    return performance.now() - start;
  });
  phone.setSlow(false);
  await page.context().close();
  return `A worker runs ${(slowed / usual).toFixed(1)} times slower, and a WebSocket answers in ${Math.round(roundTrip)} ms.`;
}
