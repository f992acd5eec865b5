import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { parseLeaf } from '../../../src/game/record/public-log/inclusion.js';
import { runCli } from '../../support/processes.js';
import type { Figures, Stage } from './stage.js';

const ENTRY_MS = 5000;

/** Reads the public log from outside, and requires it to extend what was read last. Gives its matches. */
export async function watchLog(stage: Stage, url: string): Promise<number[]> {
  const state = join(stage.folder, 'mirror.json');
  const { status, stderr } = await runCli(stage.folder, ['log', 'watch', '--url', url, '--state', state]);
  stage.require(status === 0, `log watch exited with ${status}: ${stderr}`);
  return JSON.parse(readFileSync(state, 'utf8')).leaves.map((leaf: string) => parseLeaf(leaf)?.match);
}

export async function requireAllLogged(
  stage: Stage,
  url: string,
  database: string | undefined,
): Promise<Figures> {
  const client = new pg.Client(database);
  await client.connect();
  const { rows } = await client
    .query(`SELECT number FROM matches WHERE state = 'ended' AND black_name IS NOT NULL`)
    .finally(() => client.end());
  await sleep(ENTRY_MS);
  const logged = await watchLog(stage, url);
  const amiss = rows.filter(({ number }) => logged.filter((match) => match === number).length !== 1);
  stage.require(
    rows.length > 0 && amiss.length === 0,
    `Not in the log exactly once: ${JSON.stringify(amiss)}`,
  );
  return { logged: logged.length };
}
