import { expect, it } from 'vitest';
import { randomSequence } from '../../src/game/dice/index.js';
import { positionOf } from '../../src/game/match/index.js';
import { legalPlays } from '../../src/game/rules/index.js';
import { isRunIn } from '../../src/web/table/race.js';
import { accessibilityFaults, DESKTOP, describeInBrowser, download, PHONE } from '../support/browser.js';
import { liftTapGuard, watchPlaces } from './support/places.js';
import { useSite } from './support/site.js';
import { button, goTo, MOVABLE, playUntil, positionOn, press, resignMatch } from './support/table.js';

/** With these, white wins the draw 6 to 5, and from then on both players throw 6:5. */
const BLACK_THROWS = { sequenceFor: () => randomSequence([[5, 1], ...new Array(20).fill([6, 5])]) };

const IRREVOCABLE = /^(thrown|played|doubled|took|dropped|resignation-.+|match-resigned)$/;

/** Classic dice let a modified client write its own sequence, and this one does. */
function loadDice(page) {
  return page.evaluate(() => {
    const fill = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (bytes) => (bytes.length === 1000 ? bytes.fill(34) : fill(bytes));
  });
}

function place(page, number) {
  return page.locator(`[data-place="${number}"]`);
}

async function playsOnce(client) {
  await client.until(({ state: { table } }) => table.turn === 'black' && table.phase === 'roll');
  await client.roll();
  const { table } = (await client.until(({ state }) => state.table.roll)).state;
  await client.play(legalPlays(table.variant, positionOf(table, 'black'), table.roll)[0]?.steps ?? []);
}

async function playedBy(client) {
  const { events } = await client.until(({ state }) => state.table.turnsPlayed > 0);
  return events.find(({ type }) => type === 'played').steps;
}

describeInBrowser('the table', () => {
  const site = useSite();

  /** White, in the browser, has 6:5 to play from the opening position. */
  async function opening(options = DESKTOP, prepare = async () => {}) {
    const match = await site.against({ dice: 'classic', length: 7 }, options, BLACK_THROWS);
    const { page } = match;
    await prepare(page);
    await loadDice(page);
    const bob = await match.join();
    await press(button(page, 'Ready'));
    await bob.until(({ state }) => state.dice.archive);
    await bob.ready();
    await page.locator(MOVABLE).first().waitFor();
    return { ...match, bob };
  }

  it('moves by tap with the higher die, after a swap with the lower, and by drag with both', async () => {
    const { page, bob } = await opening();
    const start = await positionOn(page);
    expect(await accessibilityFaults(page)).toEqual([]);

    await place(page, 6).click();
    await page.getByText('With the 5: the opponent holds the landing point.').waitFor();
    await place(page, 13).click();
    expect(await positionOn(page)).toContain('Ann: 2 on 24, 4 on 13, 3 on 8, 1 on 7, 5 on 6.');
    await button(page, 'Undo').click();
    await button(page, 'Swap the dice').click();
    await place(page, 13).click();
    expect(await positionOn(page)).toContain('Ann: 2 on 24, 4 on 13, 4 on 8, 5 on 6.');
    await button(page, 'Undo').click();
    await place(page, 24).dragTo(place(page, 19));
    await page.getByText('Cannot move: the opponent holds the landing point.').waitFor();
    expect(await positionOn(page)).toBe(start);

    await place(page, 24).dragTo(place(page, 13));
    await button(page, 'Confirm').dblclick();
    expect(await playedBy(bob)).toEqual([
      [24, 18],
      [18, 13],
    ]);
    await page.locator('.announcer').getByText('Ann: 24 to 13.').waitFor();
    await page.locator('.move-list').getByText('24/13', { exact: true }).waitFor();
  });

  it('can be played by keyboard alone, with the moves animated', async () => {
    const { page, bob } = await opening({ ...DESKTOP, reducedMotion: 'no-preference' });
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    for (let tabs = 0; tabs < 30 && !(await focused())?.startsWith('Point'); tabs++)
      await page.keyboard.press('Tab');
    expect(await focused()).toBe('Point 24: 2 checkers of yours');
    for (const key of ['Enter', 'u', 'ArrowRight', 'Enter', 'Space']) await page.keyboard.press(key);
    // One Enter too many confirms nothing, so the step can still be taken back and made again.
    await page.locator('.actions:focus').waitFor();
    for (const key of ['Enter', 'u', 'Space', 'c']) await page.keyboard.press(key);
    expect(await playedBy(bob)).toEqual([
      [13, 7],
      [13, 8],
    ]);

    await playsOnce(bob);
    await page.locator('[aria-keyshortcuts=R][aria-disabled=false]').waitFor();
    await page.locator('.player-bar.top').getByText('156 pips').waitFor();
    await page.keyboard.press('r');
    await page.locator('.announcer').getByText('Bob rolls 6 and 5.').waitFor();
    await page.locator(MOVABLE).first().waitFor();
    await page.locator(`${MOVABLE}:focus`).waitFor();
  });

  it('does not drop a double on a stray tap, and then keeps the finished game in sight', async () => {
    const { page, bob } = await opening(PHONE);
    await playUntil([page], () => bob.view.state.table.turnsPlayed > 0);
    await bob.double();
    const { x, y, width, height } = await button(page, 'Drop').boundingBox();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.mouse.dblclick(x + width / 2, y + height / 2);
    await page.keyboard.press('Escape');
    await bob.requestSignature();
    expect(bob.view.state.table.phase).toBe('doubled');

    const finalPosition = await positionOn(page);
    await button(page, 'Drop').tap();
    await button(page, 'Yes, drop').tap();
    await page.getByRole('heading', { name: 'Cut the dice, if you like' }).waitFor();
    await page.locator('.board').getByText('Bob wins 1 point on a dropped double').waitFor();
    expect(await positionOn(page)).toBe(finalPosition);
    expect(bob.view.state.score.points).toEqual({ white: 0, black: 1 });
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('comes back from a dropped connection with the half-made move, and warns of the loaded dice', async () => {
    const sockets = [];
    const { page, bob } = await opening(DESKTOP, async (opened) => {
      await opened.routeWebSocket(/socket$/, (socket) => sockets.push(socket, socket.connectToServer()));
      await opened.reload();
      await opened.getByText('Waiting for an opponent').waitFor();
    });
    await place(page, 13).click();
    await Promise.all(sockets.splice(0).map((socket) => socket.close()));
    await place(page, 13).click();
    await button(page, 'Confirm').click();
    expect(await playedBy(bob)).toEqual([
      [13, 7],
      [13, 8],
    ]);
    expect(sockets.length).toBeGreaterThan(0);

    await bob.resignMatch();
    await page
      .getByText(/^Proved/)
      .first()
      .waitFor();
    await page.getByText('The throws of white in game 1 do not look random').waitFor();
  });

  it('keeps the clock running on a dead link, and says that a confirmed move waits to be sent', async () => {
    const link = { isDead: false, sockets: [] };
    const { page, bob } = await opening(PHONE, async (opened) => {
      await opened.routeWebSocket(/socket$/, (socket) =>
        link.isDead ? socket.close() : link.sockets.push(socket, socket.connectToServer()),
      );
      await opened.reload();
      await opened.getByText('Waiting for an opponent').waitFor();
    });
    link.isDead = true;
    await Promise.all(link.sockets.map((socket) => socket.close()));
    await page.locator('.toast').waitFor();
    for (const control of [place(page, 13), place(page, 13), button(page, 'Confirm')]) await control.tap();
    await page.getByText('Your move is confirmed, and waits to be sent.').waitFor();
    const clock = page.locator('.bottom .clock[data-running=true]');
    const shown = await clock.textContent();
    await expect.poll(() => clock.textContent()).not.toBe(shown);
    await site.picture(page, 'dead-link');
    link.isDead = false;
    expect(await playedBy(bob)).toHaveLength(2);
  });

  it('says that a resignation was declined, and offers no rematch to an opponent who has left', async () => {
    const { page, bob } = await opening();
    await button(page, 'Resign').click();
    await button(page, 'Yes, offer it').click();
    await bob.until(({ state }) => state.table.resignation);
    await bob.answerResignation(false);
    await page.getByText('Your resignation was declined. Your move.').waitFor();

    await bob.resignMatch();
    await button(page, 'Rematch').click();
    await button(page, 'Rematch offered').waitFor();
    bob.close();
    await page.getByText('Your opponent has left').waitFor();
    expect(await page.getByRole('button', { name: /rematch/i }).count()).toBe(0);
  });

  it.each([
    ['en', 'upright'],
    ['ru', 'sideways'],
  ])(
    'lets no repeated or late tap do what cannot be undone (%s, tapped %s)',
    async (language, screen) => {
      const { page, bob } = await opening(PHONE);
      if (language === 'ru') {
        await button(page, 'Settings').tap();
        await page.getByLabel('Русский').check();
        await page.keyboard.press('Escape');
      }
      await liftTapGuard(page);
      const { control, record, unseen } = watchPlaces(page, language, screen);
      const table = () => bob.view.state.table;
      const acts = () =>
        bob.view.events.flatMap(({ type, seat }) => (seat === 'white' && IRREVOCABLE.test(type) ? type : []));
      /** Waits for the button that marks a state, and holds its places against those of all states so far. */
      const reach = async (state, key, options) => {
        await control(key).and(page.locator(':not([aria-disabled=true])')).waitFor();
        expect.soft(await record(state, options), state).toEqual([]);
      };
      /** Taps where a button is, and again on whatever has come there. Gives the way to tap there later. */
      const tapTwice = async (key) => {
        const { x, y, width, height } = await control(key).boundingBox();
        const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
        await tap();
        await tap();
        return tap;
      };
      const playTurn = () => playUntil([page], () => table().turn === 'black');

      await reach('move', 'resign');
      await place(page, 24).tap();
      await reach('half-move', 'undo');
      await tapTwice('undo');
      for (const point of [24, 18]) await place(page, point).tap();
      await reach('whole-move', 'confirm');
      await page.locator('.board-spot.dice').tap({ force: true });
      await control('previous').tap();
      await reach('looking-back', 'back');
      await control('back').tap();

      // The opponent's offer comes just as the player goes to confirm.
      const { x, y } = await control('confirm').boundingBox();
      await bob.offerResignation(1);
      await reach('resignation-offered', 'accept');
      await page.touchscreen.tap(x + 20, y + 20);
      await tapTwice('accept');
      await reach('accept-asked', 'yes');
      await tapTwice('decline');
      await reach('decline-asked', 'yes');
      const yesAgain = await tapTwice('yes');
      await reach('declined', 'confirm');
      await yesAgain();

      await tapTwice('resign');
      await reach('resign-asked', 'yes', { mayHideRoll: true });
      // A dialog's Close may lie over any button, so the worst is tried: Yes is gone, and Confirm only asks.
      await page.locator('.table .proof-mark').tap();
      await page.locator('dialog .icon').tap();
      await yesAgain();
      await tapTwice('confirm');
      await reach('move-asked', 'yes');
      expect(acts()).toEqual(['resignation-declined']);
      await tapTwice('yes');
      await bob.until(({ state }) => state.table.turn === 'black');
      await reach('waiting', 'resign');

      await bob.double();
      await reach('doubled', 'take');
      await yesAgain();
      await tapTwice('drop');
      await reach('drop-asked', 'yes');
      const takeAgain = await tapTwice('take');
      await reach('take-asked', 'yes');
      await tapTwice('yes');
      await playsOnce(bob);
      await reach('roll-or-double', 'double');
      await takeAgain();
      await yesAgain();
      await tapTwice('double');
      await reach('double-asked', 'yes');
      await control('previous').tap();
      await tapTwice('back');
      await reach('roll-asked', 'yes');
      expect(acts()).toEqual(['resignation-declined', 'played', 'took']);

      await playTurn();
      while (!isRunIn('backgammon', positionOf(table(), 'white'))) {
        await playsOnce(bob);
        await playTurn();
      }
      await playsOnce(bob);
      await control('roll').and(page.locator('[aria-disabled=false]')).tap();
      await page.locator(MOVABLE).first().tap();
      await reach('race', 'finish');
      await tapTwice('undo');
      await playTurn();
      await tapTwice('finish');
      await reach('finish-asked', 'yes');
      await tapTwice('yes');
      await reach('finishing', 'stop');
      const stopAgain = await tapTwice('stop');
      const before = acts();
      await playsOnce(bob);
      await reach('race-roll', 'roll');
      await stopAgain();
      await reach('race-roll-asked', 'yes');

      await bob.offerResignation(1);
      await reach('last-offer', 'accept');
      await yesAgain();
      await tapTwice('accept');
      expect(acts()).toEqual(before);
      await control('yes').tap();
      // The panel grows when the archive has come, and its button moves.
      await page.locator('.offset-row').first().waitFor();
      await page.locator('.table-panel > .icon').tap();
      await reach('between-games', 'showPanel');
      expect(acts()).toEqual([...before, 'resignation-accepted']);
      expect([...unseen]).toEqual([]);
    },
    240_000,
  );

  it('hands the seat to another device and takes it back, while a spectator watches', async () => {
    const { page, id } = await opening();
    const spectator = await site.open(`/m/${id}`);
    expect(await positionOn(spectator)).toBe(await positionOn(page));
    expect(await spectator.locator(MOVABLE).count()).toBe(0);

    await button(page, 'Continue on another device').click();
    const phone = await site.open(await page.getByLabel('Link to your seat').inputValue(), PHONE);
    await phone.locator(MOVABLE).first().waitFor();
    expect(phone.url()).not.toContain('token');
    await button(page, 'Close').click();
    await page.getByText('Your seat is open somewhere else').waitFor();
    expect(await page.locator(MOVABLE).count()).toBe(0);
    await button(page, 'Play here').click();
    await page.locator(MOVABLE).first().waitFor();
    await phone.getByText('Your seat is open somewhere else').waitFor();
    await page.close();
    await phone.getByText('Your seat is empty').waitFor();
    await site.picture(phone, 'seat-empty');
    expect(await phone.title()).toContain('the match waits for you');
  });

  it('plays live dice across a reload, proves them, and goes on to a rematch', async () => {
    const { page, id, join } = await site.against({ dice: 'live', variant: 'long-nardy' });
    const bob = await join();
    await button(page, 'Dice checked').click();
    await page.getByText('you must finish this game on this device.').waitFor();
    await button(page, 'Close').click();
    for (let round = 0; round < 2; round++) {
      await playUntil([page], () => bob.view.state.table.turn === 'black');
      await page.reload();
      await playsOnce(bob);
    }
    await resignMatch(page);
    await page.getByText('Proved: every throw was made by both players together').waitFor();

    await bob.offerRematch();
    await button(page, 'Accept the rematch').click();
    await page.waitForURL((url) => !url.pathname.includes(id));
    await page.locator('.player-bar.bottom:has(.player-score.black)').getByText('Ann').waitFor();
    await goTo(page, 'Play');
    await page.getByRole('link', { name: /Bob.*Ann.*Resume/ }).waitFor();
    await page.getByRole('link', { name: /Ann.*Bob.*Lost/ }).waitFor();
  });

  it('keeps names and chat as text, labels a bot, mutes, and shows who has gone', async () => {
    const { id, page, join } = await site.against({ privateChat: false });
    const name = "<b id=x>{x}'</b>";
    const bob = await join({ name, bot: true });
    await bob.chat('<img id=x src=/x>');
    await page.getByRole('log').getByText('<img id=x src=/x>').waitFor();
    await page.getByRole('group', { name: `${name}’s offset` }).waitFor();
    expect(await page.locator('.player-bar.top .player-name').textContent()).toBe(`${name}Bot`);
    expect(await page.locator('#x').count()).toBe(0);

    const spectator = await site.open(`/m/${id}`, PHONE);
    await spectator.getByRole('log').getByText('<img id=x src=/x>').waitFor();
    expect(await spectator.getByLabel('Message').count()).toBe(0);
    await site.picture(spectator, 'spectator-chat');

    await page.getByText('Spectators and the site’s admins can read this chat.').waitFor();
    await page.getByLabel('Message').fill('Good luck');
    await page.keyboard.press('Enter');
    await bob.until(({ notes }) => notes.some(({ text }) => text === 'Good luck'));
    await button(page, 'Mute the chat').click();
    expect(await page.getByRole('log', { includeHidden: true }).textContent()).toBe('');
    bob.close();
    await page.locator('.player-bar.top').getByText('Disconnected').waitFor();
  });

  it('seats both players in one browser, each with a receipt of their own', async () => {
    const host = await site.open('/');
    await host.getByRole('button', { name: 'Play a friend' }).click();
    await host.getByLabel('Your name').fill('Ann');
    await host.keyboard.press('Enter');
    const guest = await host.context().newPage();
    await guest.goto(await host.getByLabel('Invitation link').inputValue());
    await guest.getByText('This is your own invitation.').waitFor();
    expect(await accessibilityFaults(guest)).toEqual([]);
    await button(guest, 'Sit down and play').click();
    for (const page of [host, guest]) await button(page, 'Ready').click();
    await host.locator('.draw-card').waitFor();
    await resignMatch(host);

    for (const [page, seat] of [
      [host, 'white'],
      [guest, 'black'],
    ]) {
      await page.locator('.result-panel').waitFor();
      await page.reload();
      const receipt = JSON.parse((await download(button(page, 'Receipt'))).buffer);
      expect([receipt.seat, receipt.games[0].sequence.length]).toEqual([seat, 3999]);
    }
  });

  it('raises the alarm on a swapped archive, keeps it, and saves evidence that fails', async () => {
    const { page, join } = await site.against({}, DESKTOP);
    await page.route('**/archive', (route) => route.fulfill({ body: 'another archive' }));
    await join();
    await page.getByRole('alert').getByText('the server cannot be trusted').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.reload();
    const evidence = await download(button(page, 'Save the evidence'));

    await goTo(page, 'Fair dice');
    await page.locator('input[type=file]').setInputFiles({ ...evidence, mimeType: 'application/json' });
    await page.getByText(/^Failed:/).waitFor();
  });
});
