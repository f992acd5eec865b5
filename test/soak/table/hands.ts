import { OFF } from '../../../src/game/rules/index.js';

const DICE = '.board-spot.dice';
const CONTROLS = {
  roll: `${DICE}[aria-label="Roll the dice"][data-ready=true]`,
  swap: `${DICE}[aria-label="Swap the dice"]`,
  confirm: '[data-action=confirm][aria-disabled=false]',
  double: '[aria-keyshortcuts=D][aria-disabled=false]',
  take: '[data-action=take]',
  drop: '[data-action=drop]',
  agree: '[data-action=yes]',
};
const KEYS = { roll: 'r', swap: 's', confirm: 'c', double: 'd', agree: 'y', [OFF]: 'o' };

function selectorOf(gesture) {
  return CONTROLS[gesture] ?? `[data-place="${gesture}"]`;
}

/** The middle of a control, once a finger could hit it there with no scrolling. */
async function spotOf(page, gesture) {
  const spot = await page
    .waitForFunction(
      (selector) => {
        const control = document.querySelector(selector);
        if (!control) return false;
        const { x, y, width, height } = control.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2];
        return (
          Math.min(width, height) >= 24 && control.contains(document.elementFromPoint(...middle)) && middle
        );
      },
      { polling: 30 },
      selectorOf(gesture),
    )
    .catch((cause) => Promise.reject(new Error(`Out of reach: ${selectorOf(gesture)}`, { cause })));
  return spot.jsonValue();
}

async function byKeys(page, gesture) {
  const selector = selectorOf(gesture);
  await page.waitForSelector(selector);
  if (KEYS[gesture]) return page.keyboard.press(KEYS[gesture]);
  const isChecker = typeof gesture === 'number';
  for (let presses = 0; presses < 40; presses++) {
    const [isThere, isOnBoard] = await page.evaluate(
      (wanted) => [wanted, '[data-movable=true]'].map((each) => document.activeElement.matches(each)),
      selector,
    );
    if (isThere) return page.keyboard.press('Enter');
    await page.keyboard.press(isChecker && isOnBoard ? 'ArrowRight' : 'Tab');
  }
  throw new Error(`The keys do not reach ${selector}.`);
}

/** Firefox refuses the tilted finger that puppeteer describes, so it is given a plain one. */
function tap(page, [x, y]) {
  const { browsingContext } = page.mainFrame();
  if (!browsingContext) return page.touchscreen.tap(x, y);
  const actions = [
    { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
    { type: 'pointerDown', button: 0 },
    { type: 'pointerUp', button: 0 },
  ];
  return browsingContext.performActions([
    { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions },
  ]);
}

/** Each makes one gesture, which is a place or the name of a control, with the browser's real input. */
export const HANDS = {
  touch: async (page, gesture) => tap(page, await spotOf(page, gesture)),
  mouse: async (page, gesture) => page.mouse.click(...(await spotOf(page, gesture))),
  keyboard: byKeys,
};
