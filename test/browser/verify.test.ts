import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { executablePath, launchBrowser } from '../support/browser.js';
import { bytesOf, MatchFiles, rawName, verifyFiles, zipName, zipOf } from '../support/match-files.js';
import { PASSWORD } from '../support/simulation.js';

/** Playwright answers for this name itself, so nothing leaves the browser. Unlike localhost, it is no secure context. */
const ORIGIN = 'http://fairgammon.test';

it('verifies in a browser over plain HTTP, with no worker, wasm, eval or request', async ({ skip }) => {
  skip(!executablePath, 'needs Chromium');
  const entry = fileURLToPath(new URL('../../src/verify/index.ts', import.meta.url));
  const lib = { entry, name: 'fairgammon', formats: ['iife'] };
  const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { write: false, lib } });
  const match = await MatchFiles.play({ length: 1 });
  const repacked = await zipOf({ [rawName(1)]: match.raw(1) }, { password: PASSWORD });

  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const requests = [];
    await page.route('**', (route) => {
      const { pathname } = new URL(route.request().url());
      requests.push(pathname);
      if (pathname !== '/')
        return route.fulfill({ contentType: 'text/javascript; charset=utf-8', body: output[0].code });
      const headers = {
        'content-security-policy': "default-src 'none'; script-src 'self'; worker-src 'none'",
      };
      return route.fulfill({ contentType: 'text/html', headers, body: '<script src="/verify.js"></script>' });
    });
    await page.goto(ORIGIN);
    expect(await page.evaluate('crypto.subtle')).toBeUndefined();

    for (const files of [match.all, { ...match.plain, [zipName(1)]: repacked }]) {
      const given = Object.entries(files).map(([name, content]) => ({
        name,
        bytes: new Uint8Array(bytesOf(content)),
      }));
      const report = await page.evaluate((input) => globalThis.fairgammon.verify(input), { files: given });
      expect(report).toEqual({ ...(await verifyFiles(files)), failure: null });
    }
    expect(requests).toEqual(['/', '/verify.js']);
  } finally {
    await browser.close();
  }
});
