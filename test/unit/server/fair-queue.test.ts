import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { FairQueue } from '../../../src/server/node/fair-queue.js';

afterEach(() => vi.restoreAllMocks());

test('askers take turns, and other work gets a turn between two steps', async () => {
  const [queue, done] = [new FairQueue(), []];
  const step = (asker) => queue.run(asker, () => done.push(asker));
  const first = step('audit').then(() => setImmediate(() => done.push('move')));
  await Promise.all([first, step('audit'), step('audit'), step('visitor')]);
  expect(done.filter((who) => who !== 'move')).toEqual(['audit', 'visitor', 'audit', 'audit']);
  expect(done.slice(0, 3)).toContain('move');
});

test.each([
  ['rests once its burst is spent', true, ['moves', 'step']],
  ['does not rest when nobody plays', false, ['step']],
])('the queue %s', async (_, isPlayed, expected) => {
  const [queue, order] = [new FairQueue(), []];
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  if (isPlayed) queue.notePlay(Promise.resolve());
  // Each of these owes 100 ms of rest, and four make the burst.
  for (let step = 0; step < 4; step++) void queue.run('audit', () => (now += 50));
  void queue.run('audit', () => {
    now += 50;
    // Three turns of the event loop: more than lie between two steps without a rest.
    setImmediate(() => setImmediate(() => setImmediate(() => order.push('moves'))));
  });
  expect(await queue.run('audit', () => [...order, 'step'])).toEqual(expected);
});

test('a step that fails holds up no other', async () => {
  const queue = new FairQueue();
  const steps = [queue.run('one', () => Promise.reject(new Error('lost'))), queue.run('one', () => 'done')];
  expect(await Promise.allSettled(steps)).toMatchObject([{ status: 'rejected' }, { value: 'done' }]);
});

test('after a task on a thread its asker rests if play was busy, and nobody else does', async () => {
  const [queue, stopping] = [new FairQueue(), new AbortController()];
  const load = vi.spyOn(performance, 'eventLoopUtilization');
  load.mockReturnValue({ active: 1000, idle: 0 });
  const busy = queue.runOnThread(async () => 'busy', stopping.signal);
  expect(await queue.run('visitor', () => 'served')).toBe('served');
  load.mockReturnValue({ active: 0, idle: 1000 });
  expect(await Promise.race([busy, queue.runOnThread(async () => 'idle', stopping.signal)])).toBe('idle');
  stopping.abort();
  await expect(busy).rejects.toMatchObject({ name: 'AbortError' });
});

test('an asker has one turn at a time, which may wait for steps, and holds up no other asker', async () => {
  const [queue, begun] = [new FairQueue(20), []];
  const endFirst = await queue.takeTurn('one');
  const second = queue.inTurn('one', async () => begun.push('second'));
  await queue.run('one', () => begun.push('step'));
  await queue.inTurn('other', async () => begun.push('other'));
  endFirst();
  await second;
  expect(begun).toEqual(['step', 'other', 'second']);
});

test.each(['run', 'inTurn'])(
  'work given to %s begins only when a move is stored and sent on',
  async (kind) => {
    const [queue, order] = [new FairQueue(20), []];
    const hops = async (count) => {
      for (let hop = 0; hop < count; hop++) await nextTurn();
    };
    const storing = hops(5);
    queue.notePlay(storing);
    void storing.then(() => order.push('move'));
    await queue[kind]('one', async () => order.push('work'));
    expect(order).toEqual(['move', 'work']);
  },
);

test('a move that is never stored, or fails, holds up no other work', async () => {
  const queue = new FairQueue(20);
  for (const store of [() => new Promise(() => {}), () => Promise.reject(new Error('lost'))]) {
    queue.notePlay(store());
    expect(await queue.inTurn('one', () => queue.run('one', () => 'served'))).toBe('served');
  }
});

test('a turn that is never ended lapses', async () => {
  const queue = new FairQueue(20);
  await queue.takeTurn('one');
  expect(await queue.inTurn('one', async () => 'served')).toBe('served');
});

test.each([
  ['rests once its burst is spent', true, ['other', 'busy']],
  ['does not rest when nobody plays', false, ['busy', 'other']],
])('an asker of turns %s', async (_, isPlayed, expected) => {
  const [queue, order] = [new FairQueue(20), []];
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  if (isPlayed) queue.notePlay(Promise.resolve());
  vi.spyOn(process, 'cpuUsage').mockReturnValue({ user: 137_500, system: 0 });
  // Each of these owes 550 ms of rest.
  for (let turn = 0; turn < 2; turn++) await queue.inTurn('busy', async () => (now += 137.5));
  const busy = queue.inTurn('busy', async () => order.push('busy'));
  for (let turn = 0; turn < 3; turn++) await queue.inTurn('other', async () => {});
  order.push('other');
  await busy;
  expect(order).toEqual(expected);
});
