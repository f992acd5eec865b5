import puppeteer from 'puppeteer-core';
import { executablePath } from '../../support/browser.js';

const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Playwright drives only its own build of Firefox, so whole matches are played through puppeteer. */
export const BROWSERS = {
  chromium: ({ isStill }) =>
    puppeteer.launch({
      executablePath,
      args: [
        ...AS_ROOT,
        '--disable-gpu',
        '--disable-quic',
        '--lang=en-GB',
        ...(isStill ? ['--force-prefers-reduced-motion'] : []),
      ],
    }),
  firefox: ({ isStill }) =>
    puppeteer.launch({
      browser: 'firefox',
      executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
      extraPrefsFirefox: {
        'ui.prefersReducedMotion': Number(isStill),
        'dom.w3c_touch_events.enabled': 1,
        // As on a phone, where a scroll bar takes no width.
        'ui.useOverlayScrollbars': 1,
      },
    }),
};

export const SETUPS = {
  upright: { hand: 'touch', width: 360, height: 640 },
  sideways: { hand: 'touch', width: 640, height: 360 },
  mouse: { hand: 'mouse', width: 1280, height: 800 },
  keyboard: { hand: 'keyboard', width: 1280, height: 800 },
};

/** A page in a profile of its own. Only Chromium can pass for a phone in more than its size. */
export async function pageFor(browser, { hand, width, height }) {
  const page = await (await browser.createBrowserContext()).newPage();
  const isPhone = hand === 'touch' && /chrome/i.test(await browser.version());
  await page.setViewport({ width, height, ...(isPhone && { hasTouch: true, isMobile: true }) });
  page.setDefaultTimeout(60_000);
  return page;
}
