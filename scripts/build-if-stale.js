// Runs before `npm start` and `npm run demo`, so that neither runs yesterday's code nor waits for a needless build.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const LAST_OUTPUT = 'dist/web/index.html';
const SOURCES = ['src', 'prisma'];

const changedAt = (path) => statSync(path).mtimeMs;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

// An installed package has no sources, and nothing to build.
const hasSources = SOURCES.every((folder) => existsSync(folder));
const builtAt = existsSync(LAST_OUTPUT) ? changedAt(LAST_OUTPUT) : 0;
if (hasSources && SOURCES.flatMap(filesIn).some((path) => changedAt(path) > builtAt)) {
  execSync('npm run build', { stdio: 'inherit' });
}
