import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { RECORD_FILE } from '../api/tournaments.js';
import { unreadable } from '../verify/input/input-error.js';
import { checkBytes, INPUT_LIMITS } from '../verify/input/limits.js';
import { checkDownloadSize, type Download, shelfInZip } from '../verify/tournament/download.js';
import { readWithinLimit } from './read-files.js';

async function downloadAt(path: string): Promise<Download | undefined> {
  const folder = basename(path) === RECORD_FILE ? dirname(path) : path;
  if (!existsSync(join(folder, RECORD_FILE))) {
    if (!/\.zip$/i.test(path)) return undefined;
    checkDownloadSize(path, (await stat(path).catch(() => undefined))?.size ?? 0);
    const bytes = await readFile(path).catch(() => undefined);
    return bytes && shelfInZip(path, bytes);
  }
  // Copied out by itself, the record would seem to have lost every match.
  if (!existsSync(join(folder, 'matches')) && folder !== path) throw unreadable(path, 'lone-record');
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'));
  async function read(file: string): Promise<Uint8Array> {
    const bytes = await readWithinLimit(join(folder, file));
    checkBytes(file, bytes.length, INPUT_LIMITS.fileBytes, 'max-file-size');
    return bytes;
  }
  return { name: folder, paths, read };
}

/** Whether this is an unpacked download, or lies in one. */
function isInDownload(path: string): boolean {
  const here = resolve(path);
  return existsSync(join(here, RECORD_FILE)) || (dirname(here) !== here && isInDownload(dirname(here)));
}

/**
 * Finds a tournament's download among the paths, as its ZIP or unpacked, and gives the paths that the user has
 * added to it. What lies in an unpacked download is not among those, even if a wildcard has named it.
 */
export async function tournamentAmong(
  paths: readonly string[],
): Promise<{ download: Download; added: string[] } | undefined> {
  for (const path of paths) {
    const download = await downloadAt(path);
    if (download) return { download, added: paths.filter((other) => other !== path && !isInDownload(other)) };
  }
  return undefined;
}
