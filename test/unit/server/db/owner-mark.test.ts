import { spawnSync } from 'node:child_process';
import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimFromDeadOwner, markAsOwner } from '../../../../src/server/db/embedded/owner-mark.js';
import { scratchDirectory } from '../../../integration/db/support/databases.js';

const { pid: deadPid } = spawnSync(process.execPath, ['--version']);
const dead = (mark) => mark.replace(/\d+$/, deadPid);

test.runIf(process.platform === 'linux').each([
  ['a dead process goes to one of two claimants', dead, 1],
  ['a living process is not taken', (mark) => mark, 0],
  ['another machine is not taken', (mark) => dead(mark).replace('owner.', 'owner.0'), 0],
  ['another container is not taken', (mark) => dead(mark).replace(/\.(\d+\.\d+)$/, '.9$1'), 0],
])('the lock of %s', async (_, alter, winners) => {
  const folder = scratchDirectory();
  const directory = join(folder, 'db');
  await markAsOwner(directory);
  const [mark] = readdirSync(folder);
  renameSync(join(folder, mark), join(folder, alter(mark)));
  const claims = await Promise.all([claimFromDeadOwner(directory), claimFromDeadOwner(directory)]);
  expect(claims.filter(Boolean)).toHaveLength(winners);
});
