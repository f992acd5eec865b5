import { expect, it } from 'vitest';
import { autoplay, getMatchFile, memoryStore } from '../../src/entry/client.js';
import { parseShotFile } from '../../src/formats/shot-file.js';
import { accessibilityFaults, describeInBrowser, download, PHONE } from '../support/browser.js';
import { randomStrategy } from '../support/simulation.js';
import { useSite } from './support/site.js';
import { button, MOVABLE, pressNext } from './support/table.js';

describeInBrowser('sealed dice', () => {
  const site = useSite();

  it('say whose device a roll waits for, call a player back, and end with the check by hand', async () => {
    const [store, token] = [memoryStore(), 'b'.repeat(32)];
    const { id, page, join } = await site.against(
      {},
      { ...PHONE, preferences: { autoRoll: false } },
      { store },
    );
    const bob = await join({ name: 'Bob', token });
    await bob.until(({ state }) => state.dice.archive);
    await Promise.all([bob.ready(), button(page, 'Ready').tap()]);
    await bob.until(({ state }) => state.stage === 'play');
    const playing = autoplay(bob, randomStrategy(1, { doubles: 0 })).catch(() => {});
    const roll = button(page, 'Roll').and(page.locator('[aria-disabled=false]'));
    while ((await roll.count()) === 0) {
      if (await page.locator(`${MOVABLE}, [aria-keyshortcuts=C][aria-disabled=false]`).count())
        await pressNext(page);
    }
    bob.close();
    await playing;
    await roll.tap();
    await page.getByText('The roll waits for Bob’s device').waitFor();
    await site.picture(page, 'roll-waits');

    await page.locator('.wordmark').tap();
    await page.getByText('Your game with Bob cannot go on without you').waitFor();
    await page.getByRole('link', { name: 'Go to the board' }).tap();
    await page.getByText('The roll waits for Bob’s device').waitFor();
    await (await site.connect({ id, token, store })).resignMatch();

    await page.getByText('You need the free program 7-Zip').waitFor();
    const { buffer } = await download(button(page, 'Both lines as one text'));
    const [log, steps] = [
      await getMatchFile(site.server.url, id, 'log'),
      await page.locator('.by-hand').innerText(),
    ];
    const [, first] = /who starts: white (\S+)/.exec(log);
    const [white, black] = Object.values(parseShotFile(String(buffer))).map((line) => line.slice(0, 3));
    expect(steps.replace(/\s+/g, ' ')).toContain(`Draw no. 1 is ${white} no. 1 is ${black} ${first}`);
    for (const seat of ['white', 'black'])
      expect(steps).toContain(new RegExp(`key ${seat} (\\w+)`).exec(log)[1]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
