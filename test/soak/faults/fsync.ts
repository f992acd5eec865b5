import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { seatPlayers } from '../../support/players.js';
import type { Scenario } from './stage.js';

const DISK = fileURLToPath(new URL('../../integration/db/support/disk.cjs', import.meta.url));

/** Sends commands one by one, and looks for a finished fsync of the WAL before each acknowledgement. */
export const countFsyncs: Scenario = async (stage, isFull) => {
  const { url } = await stage.server({
    TEST_DISK: stage.folder,
    NODE_OPTIONS: `--require ${JSON.stringify(DISK)}`,
  });
  const walFsyncs = () =>
    readFileSync(join(stage.folder, 'fsyncs'), 'utf8').match(/pg_wal.[0-9A-F]{24}$/gm)?.length ?? 0;
  const players = await seatPlayers(url);
  const commits = isFull ? 500 : 50;
  let flushed = 0;
  for (let commit = 0; commit < commits; commit++) {
    const before = walFsyncs();
    await players.white.chat(`line ${commit}`);
    if (walFsyncs() > before) flushed++;
  }
  players.close();
  stage.require(flushed === commits, `${commits - flushed} commits were acknowledged without an fsync`);
  return { commits, flushed };
};
