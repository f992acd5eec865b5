// @prisma/client holds 70 MB of query compilers, for every database and in every module format. This copies
// the few files that our generated client imports into `dist`, so that an installation does without the package.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';

const CLIENT = 'dist/server/db/generated';
const COPIES = join(CLIENT, 'runtime');
const RUNTIME_IMPORT = /"@prisma\/client\/runtime\/([\w.-]+?)(?:\.mjs)?"/g;
/** Prisma keeps its compiler as a module of base64, which would stay in memory. Its decoder takes bytes as well. */
const COMPILER_IMPORT =
  /const \{ wasm \} = await import\("@prisma\/client\/runtime\/([\w.]+)\.wasm-base64\.mjs"\)/;

const require = createRequire(import.meta.url);
const source = dirname(require.resolve('@prisma/client/package.json'));

// The copies import what @prisma/client depends on, so that has to be among our own dependencies.
const { dependencies: ours } = require('../package.json');
for (const [name, version] of Object.entries(require('@prisma/client/package.json').dependencies)) {
  if (ours[name] === version) continue;
  throw new Error(
    `Prisma's runtime needs ${name} ${version}. Run: npm install --save-exact ${name}@${version}`,
  );
}

/** Writes a file among the copies, and gives its specifier for the module at `importer`. */
function place(name: string, content: Buffer | string, importer: string): string {
  const path = join(COPIES, name);
  writeFileSync(path, content);
  return JSON.stringify(`./${relative(dirname(importer), path).replaceAll(sep, '/')}`);
}

/**
 * Prisma compiles a query once for all values, but only where a value's type is that of its field. It takes a whole
 * number past 32 bits for a BigInt, and our times in milliseconds are Floats. So it would compile every query that has
 * a time anew, and fill its cache with them. A real `bigint` does not come this way.
 */
function withTimesAsFloats(client: string): string {
  const [found, wanted] = ['{type:"Int"}:{type:"BigInt"}', '{type:"Int"}:{type:"Float"}'];
  if (client.split(found).length === 2)
    return `// Changed for Fairgammon: large whole numbers are Float parameters.\n${client.replace(found, wanted)}`;
  throw new Error('Prisma has changed how it types a number. See if it still needs `withTimesAsFloats`.');
}

mkdirSync(COPIES, { recursive: true });
copyFileSync(join(source, 'LICENSE'), join(COPIES, 'LICENSE'));

for (const name of readdirSync(CLIENT, { recursive: true, encoding: 'utf8' })) {
  if (!name.endsWith('.js')) continue;
  const path = join(CLIENT, name);
  const code = readFileSync(path, 'utf8')
    .replace(COMPILER_IMPORT, (_import, compiler) => {
      const { wasm } = require(join(source, 'runtime', `${compiler}.wasm-base64.js`));
      const file = place(`${compiler}.wasm`, Buffer.from(wasm, 'base64'), path);
      return `const wasm = (await import("node:fs")).readFileSync(new URL(${file}, import.meta.url))`;
    })
    .replaceAll(RUNTIME_IMPORT, (_import, module) => {
      const text = readFileSync(join(source, 'runtime', `${module}.mjs`), 'utf8');
      return place(`${module}.mjs`, module === 'client' ? withTimesAsFloats(text) : text, path);
    });
  writeFileSync(path, code);
}
