import { expect, it } from 'vitest';
import { sha256Hex } from '../../src/game/dice/index.js';
import {
  accessibilityFaults,
  DESKTOP,
  describeInBrowser,
  download,
  LAN_HOST,
  PHONE,
} from '../support/browser.js';
import { useSite } from './support/site.js';
import {
  button,
  MOVABLE,
  playUntil,
  positionOn,
  press,
  resignMatch,
  unreachableControls,
} from './support/table.js';

/** A whole game is several hundred presses. The limit only stops a hang. */
const WHOLE_MATCH_MS = 300_000;

async function createAndJoin(site, origin, { game, dice, limit, isListed }) {
  const host = await site.open(origin, DESKTOP);
  await host.getByText('Options').click();
  await host.getByLabel('Your name').fill('Ann');
  await host.getByLabel('Length').selectOption('1');
  await host.getByRole('radio', { name: game }).check();
  await host.getByRole('radio', { name: 'Relaxed' }).check();
  if (dice === 'Classic') await host.getByRole('radio', { name: dice }).check();
  if (isListed) await host.getByLabel('Let anybody take the other seat').check();
  await host.getByRole('button', { name: 'Play a friend' }).click();
  await host.getByRole('heading', { name: `${dice} dice` }).waitFor();
  await host.getByText(limit).waitFor();
  const link = await host.getByLabel('Invitation link').inputValue();

  const guest = await site.open(isListed ? origin : link, {
    ...PHONE,
    colorScheme: 'dark',
    preferences: { playForced: false },
  });
  if (isListed) await guest.getByRole('link', { name: /Ann.*Join/ }).tap();
  await guest.getByRole('heading', { name: 'A seat is free' }).waitFor();
  await guest.getByText(limit).waitFor();
  await guest.getByLabel('Your name').fill('Bob');
  if (dice === 'Classic') {
    expect(await button(guest, 'Sit down and play').isDisabled()).toBe(true);
    await guest.getByLabel('I trust my opponent').check();
  }
  await button(guest, 'Sit down and play').tap();
  return [host, guest];
}

async function pickOffsets([host, guest]) {
  await press(host.getByRole('group', { name: 'Your offset' }).getByLabel('4'));
  await press(guest.getByRole('group', { name: 'Your offset' }).getByLabel('2'));
  for (const page of [host, guest]) {
    await page.getByText('Starts at throw 8').waitFor();
    await page.getByText('Starts at throw 6').waitFor();
  }
  for (const page of [host, guest]) await press(button(page, 'Ready'));
  for (const page of [host, guest]) await page.getByText('Game 1 is starting').waitFor();
  for (const page of [host, guest])
    await page
      .locator('.draw-card')
      .getByText(/starts$/)
      .waitFor();
}

/** Plays a few turns, and stops with the guest's roll on the board and a checker that can move. */
async function reachGuestsMove([host, guest]) {
  await playUntil([host, guest], async () => (await host.locator('.move').count()) > 4);
  await playUntil([host], async () => {
    const roll = button(guest, 'Roll').and(guest.locator('[aria-disabled=false]'));
    // In one step, since the answer to an earlier press may disable it at any moment.
    await roll.evaluateAll(([control]) => control?.click());
    return (await guest.locator(MOVABLE).count()) > 0;
  });
}

describeInBrowser('a match between two browsers', () => {
  const site = useSite({ START_SECONDS: '3' });

  it.each([
    {
      game: 'Long nardy',
      dice: 'Classic',
      limit: 'can choose their own dice',
      verdict: /^Proved, if each player made their own throws at random/,
      isListed: false,
      isResigned: true,
      hostname: '127.0.0.1',
    },
    {
      game: 'Backgammon',
      dice: 'Sealed',
      limit: 'not your opponent, not the site, not the two together',
      verdict: /^Proved: every throw was sealed by both players/,
      isListed: true,
      isResigned: false,
      hostname: LAN_HOST,
    },
  ])(
    '$game with $dice dice on $hostname ends in a proof',
    async (match) => {
      const pages = await createAndJoin(site, site.server.url.replace('127.0.0.1', match.hostname), match);
      const [host, guest] = pages;
      expect(await guest.evaluate(() => isSecureContext)).toBe(match.hostname !== LAN_HOST);
      await pickOffsets(pages);
      await reachGuestsMove(pages);
      await expect.poll(() => unreachableControls(guest)).toEqual([]);

      const position = await positionOn(guest);
      const moves = await guest.locator('.announcer').textContent();
      await guest.locator(MOVABLE).first().tap();
      await expect.poll(() => positionOn(guest)).not.toBe(position);
      await guest.reload();
      await guest.locator(MOVABLE).first().waitFor();
      expect(await positionOn(guest)).toBe(position);
      expect(await guest.locator('.announcer').textContent()).toBe(moves);

      const archive = await download(button(host, 'Download shot archive'));
      expect(archive.name).toMatch(/^nardgammon_game_\d+_dices\.zip$/);
      await button(guest, 'Dice sealed').tap();
      expect(await guest.locator('dialog code').textContent()).toBe(sha256Hex(archive.buffer));
      await button(guest, 'Close').tap();

      const asked = [];
      guest.on('request', (request) => asked.push(request.url()));
      if (match.isResigned) await resignMatch(guest);
      else await playUntil(pages, () => host.locator('.result-panel').isVisible());
      for (const page of pages) {
        await page.getByText(match.isResigned ? 'Bob resigned' : /Final score [123]–0/).waitFor();
        await page.getByText(match.verdict).waitFor();
        await page.getByText(`${match.dice} dice cannot show`).waitFor();
        expect(await accessibilityFaults(page)).toEqual([]);
      }
      await site.picture(guest, `verdict-${match.dice}`);
      expect(asked.filter((url) => url.endsWith('/record'))).toHaveLength(1);
      expect(await download(button(host, 'Archive of game 1'))).toEqual(archive);
      expect(await button(host, 'For analysis (.mat)').count()).toBe(match.game === 'Backgammon' ? 1 : 0);
      await button(host, 'Copy').click();
      await button(host, 'Copied').waitFor();

      await host.locator('.throw-strip').first().waitFor();
      const starts = await host.locator('.throw-strip .throw[data-start=true] small').allTextContents();
      expect(starts).toEqual(['8', '6']);
      await host
        .getByRole('button', { name: /, Turn 2$/ })
        .first()
        .click();
      expect(await host.locator('.replay [aria-current=true] .move-number').textContent()).toBe('2');
    },
    WHOLE_MATCH_MS,
  );

  it('asks again for a file that did not come, once the match is in the public log', async () => {
    const { page, join } = await site.against({ dice: 'live' });
    const verdict = page.locator('.verdict-link');
    await page.route(/\/record$/, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.route(/\/inclusion$/, (route) => verdict.waitFor().then(() => route.continue()));
    const opponent = await join();
    await opponent.until(({ state }) => state.binding);
    await opponent.resignMatch();
    await button(page, 'Server’s record').waitFor();
  });
});
