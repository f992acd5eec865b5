import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const folder = new URL('../../../shared/data/', import.meta.url);

/** Reference sets from other projects are not ours to ship, so their tests run only where they are at hand. */
export function outsideData(name, skip) {
  if (!existsSync(folder)) skip(`the reference set ${name} is not beside this checkout`);
  const lines = gunzipSync(readFileSync(new URL(name, folder)))
    .toString()
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}
