import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { toError } from '../platform/operator-error.js';
import { INPUT_LIMITS, type InputFile } from '../verify/index.js';
import { unreadable } from '../verify/input/input-error.js';

/** The file itself, or those that lie directly in a folder. */
export async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() || entry.isSymbolicLink());
  return files.map(({ name }) => join(path, name)).sort();
}

async function orUnreadable<Result>(file: string, reading: Promise<Result>): Promise<Result> {
  try {
    return await reading;
  } catch (error) {
    throw unreadable(file, 'unopened', { reason: toError(error).message });
  }
}

/** A file that is too large is cut one byte past the limit. */
export function readWithinLimit(path: string): Promise<Buffer> {
  return orUnreadable(path, buffer(createReadStream(path, { end: INPUT_LIMITS.fileBytes })));
}

/** Reads only just past each limit, which is enough for `verify` to refuse the input. */
export async function readFiles(paths: readonly string[]): Promise<InputFile[]> {
  const names = await Promise.all(paths.map((path) => orUnreadable(path, filesAt(path))));
  const files: InputFile[] = [];
  let total = 0;
  for (const name of new Set(names.flat())) {
    const bytes = await readWithinLimit(name);
    total += bytes.length;
    if (files.push({ name, bytes }) > INPUT_LIMITS.files || total > INPUT_LIMITS.totalBytes) break;
  }
  return files;
}
