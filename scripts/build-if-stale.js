// Builds only if something has changed. So `npm start` runs today's code without a needless wait,
// and `npm pack`, which runs `prepare`, never rewrites `dist` under a server that is using it.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const LAST_OUTPUT = 'dist/web/index.html';
const SOURCES = ['src', 'prisma'];
const SETTINGS = /^(package(-lock)?\.json|tsconfig\.json|vite\..+\.ts)$/;

const changedAt = (path) => statSync(path).mtimeMs;
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const inputs = () => [...SOURCES.flatMap(filesIn), ...readdirSync('.').filter((name) => SETTINGS.test(name))];

// An installed package has no sources, and nothing to build.
const hasSources = SOURCES.every((folder) => existsSync(folder));
const builtAt = existsSync(LAST_OUTPUT) ? changedAt(LAST_OUTPUT) : 0;
if (hasSources && inputs().some((path) => changedAt(path) > builtAt)) {
  execSync('npm run build', { stdio: 'inherit' });
}
