import {
  type FileEntry,
  Uint8ArrayReader,
  WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { RECORD_FILE } from '../../api/tournaments.js';
import { decodeText } from '../../formats/decode.js';
import { entriesOf, extract, isZip } from '../input/archive.js';
import { parseJson } from '../input/event-file.js';
import { unreadable } from '../input/input-error.js';
import { checkBytes, checkCount, INPUT_LIMITS } from '../input/limits.js';

/** A round robin of 256 has 32,640 matches. */
export const MOST_FILES = 200_000;
/** Real files pack to about a third. */
const MOST_GROWTH = 50;

/** The files of a tournament's download, read one at a time. Paths start at the record's folder, or with `/` outside it. */
export interface Download {
  readonly name: string;
  readonly paths: readonly string[];
  read(path: string): Promise<Uint8Array>;
}

/** A file that damage has hidden would seem to be one that the site has left out. */
async function hidesFiles(bytes: Uint8Array): Promise<boolean> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false });
  const entries = await reader.getEntries();
  const isMiscounted = reader.warnings?.some(
    ({ reason }) => reason === WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  );
  return isMiscounted || entries.some(({ directory, uncompressedSize }) => directory && uncompressedSize > 0);
}

/** Undefined for anything but a ZIP with a tournament's record, which may have been packed again inside a folder. */
export async function shelfInZip(name: string, bytes: Uint8Array): Promise<Download | undefined> {
  const entries = isZip(bytes) ? await entriesOf(bytes, MOST_FILES + 1) : [];
  const files = new Map<string, FileEntry>();
  for (const [index, entry] of entries.entries()) {
    const path = entry.filename.replaceAll('\\', '/');
    // A ZIP can hold one name twice, and programs differ in which of the two they unpack.
    if (!entry.directory) files.set(files.has(path) ? `${path} (entry ${index + 1})` : path, entry);
  }
  const [record] = [...files.keys()]
    .filter((path) => `/${path}`.endsWith(`/${RECORD_FILE}`))
    .sort((one, other) => one.length - other.length);
  if (record === undefined) return undefined;
  checkCount(name, entries.length, MOST_FILES, 'max-files');
  const unpacked = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkBytes(
    name,
    unpacked,
    Math.max(INPUT_LIMITS.totalBytes, 2 ** 20 * Math.ceil((bytes.length * MOST_GROWTH) / 2 ** 20)),
    'max-unpacked-size',
  );
  const damaged = unreadable(name, 'damaged-zip');
  if (await hidesFiles(bytes)) throw damaged;
  const root = record.slice(0, -RECORD_FILE.length);
  const byPath = new Map(
    [...files].map(([path, entry]) => [path.startsWith(root) ? path.slice(root.length) : `/${path}`, entry]),
  );
  if (byPath.size < entries.filter(({ directory }) => !directory).length)
    throw unreadable(name, 'clashing-names');
  return {
    name,
    paths: [...byPath.keys()],
    async read(path) {
      const entry = byPath.get(path);
      checkBytes(path, entry?.uncompressedSize ?? 0, INPUT_LIMITS.fileBytes, 'max-file-size');
      const content = await (entry &&
        extract(entry, { checkSignature: true, checkLocalFilename: true }).catch(() => undefined));
      if (content) return content;
      throw damaged;
    },
  };
}

export async function readJson(download: Download, path: string): Promise<unknown> {
  const text = decodeText(await download.read(path));
  if (text === undefined) throw unreadable(path, 'not-utf8');
  return parseJson(path, text);
}
