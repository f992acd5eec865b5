// One guest's visit, from the invitation to the verdict.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import {
  autoplay,
  computerStrategy,
  createMatch,
  MatchClient,
  type MatchState,
  memoryStore,
} from '../../src/entry/client.js';
import { CHECKERS, checkersOn, OFF, SEATS } from '../../src/game/rules/index.js';
import { MOVABLE } from '../../test/browser/support/table.js';
import { type Phone, timeOfSight } from './phone.js';
import type { SlowLink } from './slow-link.js';

/** A quick reader of the terms. */
const READING_MS = 2000;
const TIMED_ROLLS = 4;
const ROLL = '.actions [data-action=roll][aria-disabled=false]';
/** A thrown roll is the first thing that can be undone or confirmed. */
const THROWN = '.actions [data-action=undo]';
const OTHER_CONTROLS = `${MOVABLE}, :is([data-action=confirm], .ready-row button)[aria-disabled=false]`;

export const WAITS = {
  invitation: 'From opening an invitation to its form',
  board: 'From "Sit down and play" to the board',
  roll: 'From a tap on Roll to the dice',
  verdict: 'From the last move to the verdict',
};

/** In milliseconds. */
export type Waits = Record<keyof typeof WAITS, number[]>;

export interface VisitOptions {
  readonly length: number;
  readonly play: boolean;
  readonly waterfall?: boolean;
}

/** Presses a control if there is one, and gives the time of that. */
function press(page: Page, control: string): Promise<number | undefined> {
  return page.evaluate((selector) => {
    const [now, element] = [Date.now(), document.querySelector<HTMLElement>(selector)];
    element?.click();
    return element ? now : undefined;
  }, control);
}

function timeRoll(page: Page): Promise<number | undefined> {
  return page.evaluate(
    async ([roll, thrown]) => {
      const [start, button] = [performance.now(), document.querySelector<HTMLElement>(roll)];
      if (!button) return undefined;
      button.click();
      while (!document.querySelector(thrown)) await new Promise(requestAnimationFrame);
      await new Promise((drawn) => setTimeout(drawn));
      return performance.now() - start;
    },
    [ROLL, THROWN] as const,
  );
}

/** A turn bears off four checkers at most. */
function mayEndSoon({ stage, table }: MatchState): boolean {
  return stage !== 'setup' && SEATS.some((seat) => checkersOn(table.sides[seat], OFF) >= CHECKERS - 4);
}

/** What the page asked for in a wait, in milliseconds from its start. */
async function printWaterfall(page: Page, wait: keyof Waits, from: number, to: number): Promise<void> {
  const requests = await page.evaluate(() =>
    (performance.getEntries() as PerformanceResourceTiming[])
      .filter(({ responseEnd }) => responseEnd)
      .map(({ name, startTime, responseEnd, transferSize }) => ({
        path: new URL(name).pathname,
        times: [startTime, responseEnd].map((time) => performance.timeOrigin + time),
        bytes: transferSize,
      })),
  );
  console.log(`${WAITS[wait]}: ${Math.round(to - from)} ms\n  start    end  bytes`);
  for (const { path, times, bytes } of requests) {
    if (!times.some((time) => time >= from && time <= to)) continue;
    const numbers = [...times.map((time) => Math.round(time - from)), bytes];
    console.log(`${numbers.map((number) => String(number).padStart(7)).join('')}  ${path}`);
  }
}

/** Times the first rolls, hurries through the middle at full speed, and is slow again for the last move. */
async function playOut(page: Page, host: MatchClient, setSlow: Phone['setSlow']): Promise<number[]> {
  const rolls: number[] = [];
  while (host.view.state.stage !== 'ended') {
    const isTiming = rolls.length < TIMED_ROLLS;
    const isSlow = isTiming || mayEndSoon(host.view.state);
    setSlow(isSlow);
    await sleep(isSlow ? 100 : 10);
    const roll = await timeRoll(page);
    if (roll === undefined) await press(page, OTHER_CONTROLS);
    else if (isTiming) rolls.push(roll);
  }
  return rolls;
}

/** The host is a program, on a slow link of its own. */
export async function visit(phone: Phone, hostLink: SlowLink, options: VisitOptions): Promise<Waits> {
  const setSlow = (isSlow: boolean): void => {
    phone.setSlow(isSlow);
    hostLink.isSlow = isSlow;
  };
  setSlow(false);
  const terms = { name: 'Ann', variant: 'backgammon', length: options.length, cube: false } as const;
  const { id, token, invite } = await createMatch(hostLink.url, terms);
  const host = await MatchClient.connect({ server: hostLink.url, id, token, store: memoryStore() });
  const page = await phone.newPage();
  const waits: Waits = { invitation: [], board: [], roll: [], verdict: [] };
  const note = async (wait: keyof Waits, from: number, to: number): Promise<void> => {
    waits[wait].push(to - from);
    if (options.waterfall) await printWaterfall(page, wait, from, to);
  };
  try {
    setSlow(true);
    await page.goto(`${phone.site}/m/${id}#invite=${invite}&host=${host.keyId}`, { waitUntil: 'commit' });
    const shownAt = await timeOfSight(page, 'form');
    await note('invitation', await page.evaluate(() => performance.timeOrigin), shownAt);
    await sleep(shownAt + READING_MS - Date.now());
    const satAt = (await press(page, 'form [type=submit]')) ?? Number.NaN;
    await note('board', satAt, await timeOfSight(page, 'board'));
    if (!options.play) return waits;

    [waits.roll] = await Promise.all([
      playOut(page, host, setSlow),
      autoplay(host, computerStrategy('expert')),
    ]);
    const lastMove = host.view.events.findLast(({ type }) => type === 'played');
    await note('verdict', lastMove?.at ?? Number.NaN, await timeOfSight(page, 'verdict'));
    const verdict = await page.locator('.verdict-link').getAttribute('data-verdict');
    if (verdict !== 'proved') throw new Error(`The verdict is "${verdict}".`);
    return waits;
  } finally {
    setSlow(false);
    host.close();
    await page.context().close();
  }
}
