import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';

const SCRIPT = 'import(process.argv[1]).then(() => console.log(Object.keys(require.cache).join()))';
const loadedBy = (file) => execFileSync(process.execPath, ['-e', SCRIPT, `./dist/server/${file}`]).toString();

// Each thread has a copy of all that it imports, and the index of a module brings most of the server with it.
test('no thread for tasks loads the database client', () => {
  const driver = /node_modules.pg.lib/;
  expect(loadedBy('play/index.js')).toMatch(driver);
  const workers = readdirSync('dist/server', { recursive: true }).filter(
    (file) => file.endsWith('worker.js') && !file.startsWith('db'),
  );
  expect(workers.length).toBeGreaterThan(4);
  expect(workers.filter((file) => driver.test(loadedBy(file)))).toEqual([]);
}, 60_000);
