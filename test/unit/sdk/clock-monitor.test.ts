import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.useRealTimers());

/** A page that is loaded afresh has only the wall clock, and the receipt. */
async function loadPage(receipt) {
  vi.resetModules();
  const { ClockMonitor } = await import('../../../src/sdk/clock-monitor.js');
  const { deviceTime } = await import('../../../src/sdk/device-time.js');
  const clockMonitor = new ClockMonitor(receipt);
  return {
    greet(now, at) {
      receipt.events.push({ seq: receipt.events.length + 1, at });
      clockMonitor.hear({ type: 'welcome', now, paused: 0 }, deviceTime());
    },
    answerPing: (now) => clockMonitor.hear({ type: 'time', now, paused: 0 }, deviceTime()),
  };
}

test.each([
  ['an honest server', 0, undefined],
  ['a server that leaps', 60_000, [{ seq: 2, ms: 59_700 }]],
])('a clock that was set back before a reload still times %s', async (_name, leap, leaps) => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  const receipt = { events: [] };
  const page = await loadPage(receipt);
  page.greet(0, 0);
  vi.setSystemTime(Date.now() - 20_000);
  page.answerPing(0);
  vi.advanceTimersByTime(30_000);
  (await loadPage(receipt)).greet(30_000 + leap, 30_000 + leap);
  expect(receipt.leaps).toEqual(leaps);
});
