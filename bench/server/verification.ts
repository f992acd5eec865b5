import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { median } from './load.js';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

async function millisecondsOf(...args: string[]): Promise<number> {
  const start = performance.now();
  await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 });
  return performance.now() - start;
}

export interface Verification {
  readonly events: number;
  readonly verifyMs: number;
  readonly emptyNodeMs: number;
}

/** The whole `verify` command on all the files of a 25-point match, beside a Node that does nothing. */
export async function verification(): Promise<Verification> {
  const folder = await mkdtemp(join(tmpdir(), 'fairgammon-bench-'));
  await millisecondsOf(CLI, 'demo', '--length', '25', '--out', folder);
  const runs: { verifyMs: number; emptyNodeMs: number }[] = [];
  while (runs.length < 5) {
    runs.push({
      verifyMs: await millisecondsOf(CLI, 'verify', folder),
      emptyNodeMs: await millisecondsOf('-e', ''),
    });
  }
  const { events } = JSON.parse(await readFile(join(folder, 'match.json'), 'utf8'));
  await rm(folder, { recursive: true });
  return {
    events: events.length,
    verifyMs: median(runs.map((run) => run.verifyMs)),
    emptyNodeMs: median(runs.map((run) => run.emptyNodeMs)),
  };
}
