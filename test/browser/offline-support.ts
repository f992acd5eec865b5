export const SAVE_KEY = 'fairgammon-offline-match';

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export function untilStored(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
}

/** On the page once both players have moved. The draw has a row for each tie, so rows alone do not tell. */
export const THIRD_TURN = '.move-list li:nth-child(3 of :has(button .move-number))';

/** Takes any double, moves any checker that can move, and else rolls or confirms. */
const NEXT_CONTROL = [
  '[data-action=yes]',
  '[data-action=take], [data-action=accept]',
  '[data-movable=true]',
  '.actions .primary[aria-disabled=false]',
];

/** Until the computer waits for the player. A double that came later would withdraw a question that they had raised. */
export function untilOwnTurn(page) {
  return page.locator(NEXT_CONTROL.join()).first().waitFor({ state: 'attached' });
}

/**
 * Presses the table's own buttons until `goal` is on the page. It does so from inside the page,
 * since a round trip for each of a game's few hundred presses takes minutes on a busy machine.
 */
export function playUntil(page, goal) {
  return page.evaluate(
    async ([controls, goal]) => {
      while (!document.querySelector(goal)) {
        controls
          .map((control) => document.querySelector(control))
          .find(Boolean)
          ?.click();
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
    },
    [NEXT_CONTROL, goal],
  );
}
