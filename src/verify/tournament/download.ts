import {
  type Entry,
  type FileEntry,
  WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  type ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { RECORD_FILE } from '../../api/tournaments.js';
import { decodeText } from '../../formats/decode.js';
import { entriesOf, extract, isZip, readerOf } from '../input/archive.js';
import { unreadable } from '../input/input-error.js';
import { parseJson } from '../input/json.js';
import { checkBytes, checkCount, INPUT_LIMITS } from '../input/limits.js';

/** Real files pack to about a third. */
const MOST_GROWTH = 50;

/** The files of a tournament's download, read one at a time. Paths start at the record's folder, or with `/` outside it. */
export interface Download {
  readonly name: string;
  readonly paths: readonly string[];
  read(path: string): Promise<Uint8Array>;
}

/** A file that damage has hidden would seem to be one that the site has left out. */
function hidesFiles({ warnings }: ZipReader<Uint8Array>, entries: readonly Entry[]): boolean {
  const isMiscounted = warnings?.some(({ reason }) => reason === WARNING_TRAILING_CENTRAL_DIRECTORY_DATA);
  return isMiscounted || entries.some(({ directory, uncompressedSize }) => directory && uncompressedSize > 0);
}

/** For before the ZIP is read. */
export function checkDownloadSize(name: string, bytes: number): void {
  checkBytes(name, bytes, INPUT_LIMITS.downloadBytes, 'max-download-size');
}

/** Undefined for anything but a ZIP with a tournament's record, which may have been packed again inside a folder. */
export async function shelfInZip(name: string, bytes: Uint8Array): Promise<Download | undefined> {
  const [reader, { downloadFiles }] = [readerOf(bytes), INPUT_LIMITS];
  const entries = isZip(bytes) ? await entriesOf(bytes, downloadFiles + 1, reader) : [];
  checkCount(name, entries.length, downloadFiles, 'max-download-files');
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
  const unpacked = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkBytes(
    name,
    unpacked,
    Math.max(INPUT_LIMITS.totalBytes, 2 ** 20 * Math.ceil((bytes.length * MOST_GROWTH) / 2 ** 20)),
    'max-unpacked-size',
  );
  const damaged = unreadable(name, 'damaged-zip');
  if (hidesFiles(reader, entries)) throw damaged;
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
