import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { runCli } from '../../support/processes.js';

const analyse = (...words) => runCli(tmpdir(), ['analyse', ...words]);

test('lists the plays of a GNU Backgammon ID, best first', async () => {
  const { plays } = JSON.parse((await analyse('4HPwATDgc/ABMA', 'cIkFAAAAAAAE', '--json')).stdout);
  expect(plays[0]).toMatchObject({ notation: '8/5 6/5', equity: expect.closeTo(0.21, 1) });
});

test('rolls out an XGID that has lost its name, on threads', async () => {
  const id = '------A-----------------a-:0:0:1:00:0:0:0:0:10';
  const { status, stdout } = await analyse(id, '--rollout', '--trials', '36', '--threads', '2');
  expect(status).toBe(0);
  expect(stdout).toMatch(/No double +\+0\.500 ±0\.000.*Rolled out 36 times/s);
});

test('exits 2 with the cause of a bad ID', async () => {
  expect(await analyse('XGID=-b----E-C---eE---c-e----C-:0:0:1:00:0:0:0:0:10')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('White has 16 checkers'),
  });
});
