import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { buildWebApp } from '../support/browser.js';

export const SAVE_KEY = 'fairgammon-offline-match';

/** The app with the single file beside it, as `npm run build:web` leaves them. */
export async function buildWithSingleFile() {
  const app = await buildWebApp();
  const vite = ['node_modules/vite/bin/vite.js', 'build', '--config', 'vite.single-file.config.ts'];
  await promisify(execFile)(process.execPath, [...vite, '--outDir', app.root], {
    env: { ...process.env, NODE_ENV: 'production' },
  });
  return app;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export function untilStored(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
}

/** Takes any double, moves any checker that can move, and else rolls or confirms. */
export const NEXT_CONTROL = [
  '.board-card .primary',
  '[data-movable=true]',
  '.actions .primary[aria-disabled=false]',
];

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
