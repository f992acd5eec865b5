import { existsSync } from 'node:fs';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { describe } from 'vitest';

const FOLDERS = (process.env.PATH ?? '').split(delimiter);
const onPath = (name) => FOLDERS.map((folder) => join(folder, name)).find(existsSync);

export const executablePath = process.env.CHROMIUM || onPath('chromium') || onPath('chromium-browser');

/** The same engine without a browser's windows and services, which makes it much cheaper. */
const headlessShell = process.env.CHROMIUM ? undefined : onPath('chromium-headless-shell');

/** The browser takes this name for 127.0.0.1, but unlike that address it is no secure context. */
export const LAN_HOST = 'lan.fairgammon.test';
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function describeInBrowser(name, body) {
  if (executablePath) return describe(name, body);
  // Straight to the terminal, since a reporter may hide what a skipped file logs.
  process.stderr.write(`Skipped "${name}": no chromium on PATH. Install it, or set CHROMIUM to its path.\n`);
  return describe.skip(name, body);
}

/** Chromium heeds only the last such list, so this one takes the place of Playwright's. */
const UNWANTED_FEATURES = [
  // Each new window would start two renderers for its address bar, which cost more than most tests do.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'PreloadTopChromeWebUI',
  // These would call out to the network, or hold back the first presses on a page.
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'DestroyProfileOnBrowserClose',
];

/** Turning off more features takes the whole browser, since the shell lacks some of its rules of privacy. */
export function launchOptions(alsoUnwanted = []) {
  return {
    executablePath: (alsoUnwanted.length === 0 && headlessShell) || executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      `--disable-features=${[...UNWANTED_FEATURES, ...alsoUnwanted]}`,
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
    ],
  };
}

export function launchBrowser(alsoUnwanted = []) {
  return chromium.launch(launchOptions(alsoUnwanted));
}

/** The built app in a folder of its own, to be a test server's WEB_ROOT, which the test may then change. */
export async function copyWebApp() {
  const root = await mkdtemp(join(tmpdir(), 'fairgammon-web-'));
  await cp('dist/web', root, { recursive: true });
  return { root, remove: () => rm(root, { recursive: true }) };
}

/**
 * A page in a browser profile of its own. `page.faults` gathers what must never happen:
 * an uncaught error, a missing translation, a breach of the Content-Security-Policy, a request to another host
 * than the page's own and the one that it `frames`.
 */
export async function openPage(browser, url, { frames, preferences, ...options } = DESKTOP) {
  const stored = {
    name: 'fairgammon-preferences',
    value: JSON.stringify({ state: preferences, version: 1 }),
  };
  const storageState = preferences && {
    cookies: [],
    origins: [{ origin: new URL(url).origin, localStorage: [stored] }],
  };
  const context = await browser.newContext({
    reducedMotion: 'reduce',
    locale: 'en-GB',
    // Storing the whole app in every new profile costs more than most tests do.
    serviceWorkers: 'block',
    storageState,
    ...options,
  });
  context.setDefaultTimeout(45_000);
  const faults = [];
  context.on('weberror', (failure) => faults.push(String(failure.error())));
  context.on('console', (line) => {
    if (line.type() === 'error' && /policy|_MESSAGE|FORMATTING_ERROR/i.test(line.text()))
      faults.push(line.text());
  });
  context.on('request', (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith('http') && ![new URL(url).origin, frames].includes(origin))
      faults.push(`Asked ${request.url()}`);
  });
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
      console.error(`Policy ${violatedDirective} blocked ${blockedURI}`),
    ),
  );
  const page = await context.newPage();
  await page.goto(url);
  return Object.assign(page, { faults, hasTouch: options.hasTouch === true });
}

/** What axe-core rates serious or critical on the page as it stands. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  // Preloading would fetch the style sheets again, in a way that has nothing to do with the page.
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ['violations'] }),
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}

/** Presses a control, and gives the file that it saves. */
export async function download(control) {
  const [file] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: file.suggestedFilename(), buffer: await readFile(await file.path()) };
}
