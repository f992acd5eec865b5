import { setTimeout as sleep } from 'node:timers/promises';

export const MOVABLE = '[data-movable=true]';
const MAIN_BUTTON = '.actions:not([inert]) :is(.primary[aria-disabled=false], .yes)';
const STUCK_MS = 20_000;

export function button(page, name) {
  return page.getByRole('button', { name, exact: true });
}

export function press(control) {
  return control.page().hasTouch ? control.tap() : control.click();
}

/** On a page or in a frame. The whole match is the last choice, and with a double to answer there is no other. */
export async function resignMatch(page, language = 'en') {
  await press(button(page, { en: 'Resign', ru: 'Сдаться' }[language]));
  const card = page.locator('.resign-card');
  await card.waitFor();
  for (const choice of (await card.getByRole('radio').all()).slice(-1)) await choice.check();
  await press(button(page, { en: 'Yes, resign', ru: 'Да, сдаю матч' }[language]));
}

/** The position, as the board tells it to a screen reader. */
export function positionOn(page) {
  return page.locator('.table .board > svg').getAttribute('aria-label');
}

/**
 * Presses the rearmost checker that can move, or else Yes, Roll or Confirm, and says whether there was any.
 * It aims at the screen, as a finger does, and not at an element.
 */
export async function pressNext(page) {
  const spot = await page.evaluate(
    ([movable, main]) => {
      // Playwright scrolls about while it waits for a new control to take taps.
      scrollTo(0, 0);
      const box = (
        document.querySelector(movable) ?? [...document.querySelectorAll(main)].at(-1)
      )?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    },
    [MOVABLE, MAIN_BUTTON],
  );
  if (spot) await (page.hasTouch ? page.touchscreen.tap(...spot) : page.mouse.click(...spot));
  return Boolean(spot);
}

/** Plays on for all these pages. The condition is asked whenever a turn has passed from one of them. */
export async function playUntil(pages, isDone) {
  let last = { position: '', at: 0 };
  const requireProgress = async (page) => {
    if (Date.now() - last.at < STUCK_MS) return;
    const position = await positionOn(pages[0]);
    if (position === last.position) {
      throw new Error(`Play is stuck: ${await page.locator('main').innerText()}`);
    }
    last = { position, at: Date.now() };
  };
  for (;;) {
    for (const page of pages) {
      if (await isDone()) return;
      do await requireProgress(page);
      while (await pressNext(page));
    }
    await sleep(10);
  }
}

/** The controls of the table that a finger cannot hit without scrolling, or that are narrower than 24 pixels. */
export function unreachableControls(page) {
  return page.$$eval('.board-spot, .actions button', (controls) =>
    controls
      .filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return !control.contains(hit) || Math.min(width, height) < 24;
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );
}

/** Follows a link of the menu, which is folded on a narrow screen. */
export async function goTo(page, name) {
  const menu = page.locator('.masthead nav');
  if (await menu.getByRole('button').isVisible()) await menu.getByRole('button').click();
  await menu.getByRole('link', { name, exact: true }).click();
}
