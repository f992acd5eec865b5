import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { makeSaved, revealOf } from '../../src/offline/index.js';
import { verify } from '../../src/verify/index.js';
import { SHORT_MATCH } from '../integration/review/support.js';
import {
  accessibilityFaults,
  copyWebApp,
  DESKTOP,
  describeInBrowser,
  download,
  launchBrowser,
  openPage,
  PHONE,
} from '../support/browser.js';
import { startTestServer } from '../support/server.js';
import { deviceOf, gamesOf, play } from '../unit/offline/play.js';
import { button, playUntil, SAVE_KEY, untilStored } from './offline-support.js';
import { goTo } from './support/table.js';

const SUPPORT = 'dice@example.org';
const TEXT = "it's my 🎲";
/** With that text, this device's first game gives the player four doubles in a row. */
const FOUR_DOUBLES = 48;

/** Notes all that the page sends to a worker, and whether the running game's seed ever shows. */
function watchForLeaks(saveKey) {
  window.sentToWorker = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    window.sentToWorker.push(message);
    return postMessage.call(this, message, ...rest);
  };
  window.seedChecks = [];
  new MutationObserver(() => {
    const saved = JSON.parse(localStorage.getItem(saveKey));
    if (!saved || saved.events.at(-1).type === 'match-ended') return;
    window.seedChecks.push(document.documentElement.outerHTML.includes(saved.seeds.at(-1)));
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

async function pasteFromClipboard(page) {
  await goTo(page, 'Fair dice');
  await page.locator('textarea').press('ControlOrMeta+V');
  return page.locator('textarea').inputValue();
}

describeInBrowser('with the server stopped and the network off', () => {
  let app;
  let browser;
  let url;
  let fileUrl;
  const visitors = {};

  beforeAll(async () => {
    [app, browser] = await Promise.all([copyWebApp(), launchBrowser()]);
    const server = await startTestServer({ WEB_ROOT: app.root, SUPPORT_ADDRESS: SUPPORT });
    url = server.url;
    try {
      for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
        // A forced move would be played while a test compares the moves before and after a closed tab.
        const preferences = { playForced: false };
        visitors[device] = await openPage(browser, url, { ...options, preferences, serviceWorkers: 'allow' });
        await untilStored(visitors[device]);
      }
      await visitors.desktop.getByRole('link', { name: 'Help' }).click();
      const { name, buffer } = await download(button(visitors.desktop, 'Download the offline file'));
      writeFileSync(join(app.root, `downloaded-${name}`), buffer);
      fileUrl = pathToFileURL(join(app.root, `downloaded-${name}`)).href;
    } finally {
      await server.close();
    }
  }, 240_000);

  afterAll(async () => {
    await browser?.close();
    await app?.remove();
  });

  /** The single file, in a new profile that holds this saved match. */
  async function openFile(saved, options) {
    const page = await openPage(browser, fileUrl, options);
    onTestFinished(() => page.context().close());
    if (saved !== undefined) {
      // The page saves a new match of its own first.
      await button(page, 'Draw for the first move').waitFor();
      await page.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE_KEY, saved]);
      await page.reload();
    }
    return page;
  }

  test('a shared position is analysed, and the single file takes a review to the analysis board', async () => {
    await visitors.phone.goto(`${url}/analysis?id=4HPwATDgc/ABMA:cIkFAAAAAAAE`);
    await button(visitors.phone, '8/5 6/5').waitFor();

    const page = await openFile();
    await page.getByRole('link', { name: 'Review' }).click();
    await page.getByLabel('Or paste a match').fill(SHORT_MATCH);
    await button(page, 'Review this text').click();
    await page.getByText(/The dice gave/).waitFor();
    await page.getByRole('link', { name: 'Analyse' }).click();
    await button(page, '13/7 8/7').waitFor();
    await page.goBack();
    await page.getByText(/The dice gave/).waitFor();
    expect(page.faults).toEqual([]);
  });

  test.each([
    ['Backgammon', 'desktop', (control) => control.press('Enter')],
    ['Long nardy', 'phone', (control) => control.tap()],
  ])(
    '%s is played to the end on a %s, and its copied journal verifies',
    async (variant, device, press) => {
      const { faults } = visitors[device];
      const context = visitors[device].context();
      onTestFinished(() => context.close());
      await context.setOffline(true);
      await context.addInitScript(watchForLeaks, SAVE_KEY);
      const openTab = async () => {
        const tab = await context.newPage();
        await tab.goto(`${url}/offline`);
        return tab;
      };

      let page = await openTab();
      await press(page.getByRole('button', { name: 'Change the match' }));
      await page.getByRole('radio', { name: variant }).check();
      await page.getByLabel('Match to').selectOption('1');
      expect(await accessibilityFaults(page)).toEqual([]);
      await press(button(page, 'Done'));
      await page.getByText(`${variant} · One game`).waitFor();
      await press(page.getByText('Make sure of that yourself'));
      const fingerprint = await page.locator('.seed-panel code').textContent();
      await page.getByLabel('Your own words').fill(TEXT);
      expect(await accessibilityFaults(page)).toEqual([]);
      await press(button(page, 'Draw for the first move'));
      await playUntil(page, '[data-movable=true]');
      await press(page.locator('[data-movable=true]').first());

      await playUntil(page, '.move-list li:nth-child(7) ~ li, .seed-buttons');
      await playUntil(page, '[data-movable=true]');
      const moves = await page.locator('.move-list').textContent();
      await page.close();
      page = await openTab();
      expect(await page.locator('.move-list').textContent()).toBe(moves);

      await press(button(page, 'Dice sealed'));
      expect(await page.getByRole('dialog').textContent()).toContain('appear here when this game ends');
      await press(button(page, 'Close'));
      await playUntil(page, '.seed-buttons');

      const seed = await page.locator('.seed-panel code').textContent();
      expect(createHash('sha256').update(seed, 'hex').digest('hex')).toBe(fingerprint);
      const { sentToWorker, seedChecks } = await page.evaluate(() => ({ sentToWorker, seedChecks }));
      expect(new Set(seedChecks)).toEqual(new Set([false]));
      expect(JSON.stringify(sentToWorker)).not.toContain(seed);
      // The shape leaves no room for the seed in any other spelling.
      const side = Array(26).fill(expect.toSatisfy((count) => count <= 15));
      expect(sentToWorker).not.toEqual([]);
      for (const message of sentToWorker) {
        expect(message).toEqual({
          about: 'play',
          level: 'intermediate',
          roll: [expect.any(Number), expect.any(Number)],
          situation: {
            variant: variant.toLowerCase().replace(' ', '-'),
            position: { own: side, opp: side },
            cube: null,
            away: { own: 1, opp: 1 },
            crawford: false,
          },
        });
      }

      expect(await page.getByRole('link', { name: SUPPORT }).getAttribute('href')).toBe(`mailto:${SUPPORT}`);
      expect(await accessibilityFaults(page)).toEqual([]);
      const finding = await page.locator('.seed-panel .notice').textContent();
      await press(button(page, 'Copy everything'));
      await button(page, 'Copied').waitFor();
      const journal = await pasteFromClipboard(page);
      const report = await verify({ files: [{ name: 'journal.txt', bytes: Buffer.from(journal) }] });
      expect(report.failure).toBeNull();
      expect(report.games).toMatchObject([
        { end: { by: 'bearoff' }, seeded: { fingerprint, seed, text: TEXT } },
      ]);
      expect(finding).toContain(`All ${journal.match(/^\d+\. /gm).length} rolls`);
      expect(await page.locator('.verdict').getAttribute('data-verdict')).toBe(report.verdict);

      await page.locator('textarea').fill(journal.replace('my', 'My'));
      await page.getByText('do not follow from the Text').waitFor();
      const changed = journal.replace(/^(9\. )(\d)/m, (_, roll, die) => roll + ((Number(die) % 6) + 1));
      await page.locator('textarea').fill(changed);
      await page.locator('.verdict[data-verdict=failed]').waitFor();
      expect(faults).toEqual([]);
    },
    240_000,
  );

  test('the single file plays, holds a finished game until the player goes on, and verifies it', async () => {
    const page = await openFile();
    await button(page, 'Settings').click();
    await page.getByLabel('My words').fill('standing');
    await button(page, 'Close').click();
    await page.getByRole('button', { name: 'Change the match' }).click();
    await page.getByLabel('Match to').selectOption('25');
    await button(page, 'Done').click();
    await page.getByText('Backgammon · 25 points').waitFor();
    await page.getByText('The app knew these words').waitFor();
    await button(page, 'Draw for the first move').click();
    await playUntil(page, '.actions .primary[aria-keyshortcuts=R][aria-disabled=false]');
    await button(page, 'Resign').click();
    await page.locator('.resign-card').getByLabel('Backgammon').check();
    await button(page, 'Yes, offer it').click();

    await button(page, 'Next game').waitFor();
    await page.reload();
    await page.getByRole('heading', { name: 'The computer wins the game' }).waitFor();
    await page.getByRole('link', { name: SUPPORT }).waitFor();
    const { seeds } = JSON.parse(await page.evaluate((key) => localStorage.getItem(key), SAVE_KEY));
    await button(page, 'Rolls agree').click();
    expect(await page.getByLabel('Journal').inputValue()).toContain(`Seed: ${seeds[0]}\nText: "standing"`);
    expect(await page.content()).not.toContain(seeds[1]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole('link', { name: 'Check it on the Fair dice page' }).click();
    expect(await page.locator('.verdict').getAttribute('data-verdict')).not.toBe('failed');

    await goTo(page, 'Play');
    await button(page, 'Next game').click();
    await button(page, 'Draw for the first move').waitFor();
    const fingerprint = createHash('sha256').update(seeds[1], 'hex').digest('hex');
    expect(await page.locator('.seed-panel code').textContent()).toBe(fingerprint);
    expect(page.faults).toEqual([]);
  });

  test('past matches keep their journals, and typed words outlast a change of the options', async () => {
    const [older, newer] = [
      await play({ device: deviceOf('older') }),
      await play({ device: deviceOf('newer') }),
    ];
    const page = await openFile(makeSaved(newer), PHONE);
    await page.evaluate(
      (text) => localStorage.setItem('fairgammon-offline-last-match', text),
      makeSaved(older),
    );
    await button(page, 'New match').click();
    await page.getByText('Make sure of that yourself').click();
    await page.getByLabel('Your own words').fill(TEXT);
    await page.getByText('If these words are new').waitFor();
    await page.getByRole('button', { name: 'Change the match' }).click();
    await page.getByLabel('Match to').selectOption('7');
    await button(page, 'Done').click();
    // The new options have brought a new seed, which was made after the words.
    await page.getByText('The app knew these words').waitFor();
    expect(await page.getByLabel('Your own words').inputValue()).toBe(TEXT);
    await button(page, 'Past matches').waitFor();
    await button(page, 'Draw for the first move').click();
    await page.locator('.move-list .move').first().waitFor();

    await page.reload();
    await button(page, 'Dice sealed').click();
    await page.getByRole('dialog').getByText(TEXT).waitFor();
    await button(page, 'Past matches').click();
    const rows = page.locator('.past-match');
    const journals = [];
    for (const index of [0, 1]) {
      await rows.nth(index).click();
      journals.push(await page.getByLabel('Journal').inputValue());
      expect(await accessibilityFaults(page)).toEqual([]);
      await button(page, 'Back to the list').click();
    }
    expect(journals.sort()).toEqual(
      [older, newer].map((match) => revealOf(match, gamesOf(match)[0]).journal).sort(),
    );

    await rows.first().click();
    await button(page, 'Delete').click();
    await button(page, 'Delete').last().click();
    await expect.poll(() => rows.count()).toBe(1);
    expect(page.faults).toEqual([]);
  });

  test('Copy everything takes the whole match to the Fair dice page, which shows its verdict at once', async () => {
    const match = await play({ settings: { length: 4 } });
    const page = await openFile(makeSaved(match), PHONE);
    await button(page, 'Copy everything').click();
    await button(page, 'Copied').waitFor();
    const pasted = await pasteFromClipboard(page);
    const { games } = await verify({ files: [{ name: 'journal.txt', bytes: Buffer.from(pasted) }] });
    expect(games.length).toBeGreaterThan(1);
    expect(games.map(({ game, seeded }) => [game, seeded.seed])).toEqual(
      gamesOf(match).map((story) => [story.game, revealOf(match, story).seed]),
    );
    const verdict = page.locator('.verdict[data-verdict=consistent]');
    await expect.poll(async () => (await verdict.boundingBox()).y).toBeLessThan(PHONE.viewport.height / 2);
  });

  test('a hint names its play, and a blunder is sent only after Yes, however often Confirm is tapped', async () => {
    const page = await openFile(makeSaved(await play({ until: ({ table }) => table.phase === 'roll' })));
    await page.evaluate(() => {
      const state = { warnOfBlunders: true, autoRoll: false };
      localStorage.setItem('fairgammon-preferences', JSON.stringify({ state, version: 1 }));
    });
    await page.reload();
    await playUntil(page, '[data-movable=true]');
    await button(page, 'Hint').click();
    await page.getByText(/^The computer would play \S+\/.+\. Confirm or undo\.$/).waitFor();

    // Whoever always moves the rearmost checker soon blunders.
    await playUntil(page, '[data-action=undo][aria-disabled=false] ~ [data-action=yes]');
    await page.getByText('That looks like a blunder').waitFor();
    const moves = await page.locator('.move-list').textContent();
    await button(page, 'Confirm').click();
    await button(page, 'Yes, play it').waitFor();
    expect(await page.locator('.move-list').textContent()).toBe(moves);
    await button(page, 'Yes, play it').click();
    await expect.poll(() => page.locator('.move-list').textContent()).not.toBe(moves);
  });

  test('the single file can connect to nothing', async () => {
    const asked = [];
    const listener = createServer(({ url }, response) => response.end(void asked.push(url)));
    listener.on('upgrade', ({ url }, socket) => socket.destroy(void asked.push(url)));
    await new Promise((resolve) => listener.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void listener.close());
    const host = `127.0.0.1:${listener.address().port}`;
    const tryToConnect = (host) =>
      Promise.all([
        fetch(`http://${host}/fetch`, { mode: 'no-cors' }).then(
          () => 'answered',
          () => 'blocked',
        ),
        new Promise((resolve) =>
          Object.assign(new Image(), { onerror: resolve, src: `http://${host}/image` }),
        ),
        new Promise((resolve) => Object.assign(new WebSocket(`ws://${host}/socket`), { onerror: resolve })),
      ]).then(([outcome]) => outcome);

    const page = await openFile();
    expect(await page.evaluate(tryToConnect, host)).toBe('blocked');
    expect(asked).toEqual([]);

    // The same file without its policy does get through, so it is the policy that stops it.
    const unguarded = join(app.root, 'unguarded.html');
    writeFileSync(unguarded, readFileSync(new URL(fileUrl), 'utf8').replace(/<meta http-equiv[^>]*>/, ''));
    await page.goto(pathToFileURL(unguarded).href);
    expect(await page.evaluate(tryToConnect, host)).toBe('answered');
    expect(asked.sort()).toEqual(['/fetch', '/image', '/socket']);
  });

  test('a damaged save is kept, and can be downloaded, until the player discards it', async () => {
    const damaged = readFileSync('test/fixtures/offline-match-v1.json', 'utf8').slice(0, -40);
    const page = await openFile(damaged);
    expect(await page.getByRole('alert').textContent()).toContain('not valid JSON');
    await page.reload();
    expect(String((await download(button(page, 'Download a copy'))).buffer)).toBe(damaged);
    await button(page, 'Discard it').click();
    await button(page.getByRole('dialog'), 'Discard it').click();
    await button(page, 'Draw for the first move').waitFor();
  });

  test('when storage is full, play goes on under a warning', async () => {
    const page = await openFile();
    await button(page, 'Draw for the first move').waitFor();
    await page.evaluate(() => {
      for (let size = 1 << 23; size > 0; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {}
      }
    });
    await button(page, 'Draw for the first move').click();
    await page.locator('.move-list').waitFor();
    await page.getByText('refuses to store the match').waitFor();
  });

  test('the page about the dice gives the odds of my own streak, and commands that print my rolls', async () => {
    const match = await play({ text: TEXT, device: deviceOf(FOUR_DOUBLES) });
    const page = await openFile(makeSaved(match), { ...PHONE, colorScheme: 'dark' });
    await button(page, 'Rolls agree').click();
    const journal = await page.getByLabel('Journal').inputValue();
    await page.getByRole('link', { name: 'Check it with your own tools' }).click();
    await page.getByText('4 doubles in a row. Exactly that many come about once in 1,900 rolls.').waitFor();

    const commands = await page.locator('.command pre').allTextContents();
    const [fingerprint, , ...rolls] = String(execFileSync('sh', ['-c', commands.join('\n')]))
      .trim()
      .split('\n');
    expect(journal).toContain(`Fingerprint: ${fingerprint.slice(0, 64)}`);
    expect(rolls).toEqual(journal.match(/^\d+\. \d:\d/gm));

    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Settings').click();
    await page.getByLabel('Русский').check();
    await page.getByText('4 куша подряд').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(page.faults).toEqual([]);
  });
});
