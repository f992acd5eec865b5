// Version 0.1.0 (commit 8bfb5c8), which programs and stored data in the field come from. Its source, less the
// web app, is test/fixtures/v1/source.tar.gz. The first test to import this file builds it into .cache.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import lockfile from 'proper-lockfile';

const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
/**
 * Inside the checkout, so that the release finds its dependencies in our node_modules.
 * tinypool and @fastify/helmet are there for it alone.
 */
const HOME = inCheckout('.cache/release-v1');

async function build(): Promise<void> {
  const draft = `${HOME}.new`;
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd: draft });
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft);
  await run('tar', '-xzf', inCheckout('test/fixtures/v1/source.tar.gz'));
  await run(inCheckout('node_modules/.bin/tsx'), 'scripts/generate.ts');
  await run(inCheckout('node_modules/.bin/tsc'), '--noCheck', '--declaration', 'false');
  await rename(draft, HOME);
}

if (!existsSync(HOME)) {
  await mkdir(dirname(HOME), { recursive: true });
  const retries = { retries: 600, factor: 1, minTimeout: 500 };
  const unlock = await lockfile.lock(HOME, { realpath: false, stale: 30_000, retries });
  try {
    if (!existsSync(HOME)) await build();
  } finally {
    await unlock();
  }
}

/** The released `fairgammon` command, as the last argument of `runCli` or `ServerProcess.start`. */
export const RELEASED_CLI = join(HOME, 'dist/cli/main.js');

/** A module by its path in the release's src: `client/index`, `verify/index`, `bot/index`, `rules/index`... */
export function released(module: string) {
  return import(/* @vite-ignore */ pathToFileURL(join(HOME, 'dist', `${module}.js`)).href);
}

/** The released server in this process, as `startTestServer` gives today's. */
export async function startReleasedServer(settings = {}) {
  return (await released('server/throwaway')).startThrowawayServer(settings);
}
