import { entriesOf, extract, isZip } from '../../../verify/input/archive.js';
import { InputError } from '../../../verify/input/input-error.js';
import { checkBytes, checkCount, INPUT_LIMITS } from '../../../verify/input/limits.js';
import { RECORD_FILE } from '../protocol.js';

/** A round robin of 256 has 32,640 matches. */
export const MOST_FILES = 200_000;
/** Real files pack to about a third. */
const MOST_GROWTH = 50;

/** The files of a tournament's download, read one at a time. Paths start at the folder that has its record. */
export interface Shelf {
  readonly name: string;
  readonly paths: readonly string[];
  read(path: string): Promise<Uint8Array>;
}

/** Undefined for anything but a ZIP with a tournament's record, which may have been packed again inside a folder. */
export async function shelfInZip(name: string, bytes: Uint8Array): Promise<Shelf | undefined> {
  const entries = isZip(bytes) ? await entriesOf(bytes, MOST_FILES + 1) : [];
  const files = new Map(
    entries.flatMap((entry) =>
      entry.directory ? [] : [[entry.filename.replaceAll('\\', '/'), entry] as const],
    ),
  );
  const record = [...files.keys()].find((path) => `/${path}`.endsWith(`/${RECORD_FILE}`));
  if (record === undefined) return undefined;
  checkCount(name, entries.length, MOST_FILES, 'files');
  const unpacked = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkBytes(
    name,
    unpacked,
    Math.max(INPUT_LIMITS.totalBytes, 2 ** 20 * Math.ceil((bytes.length * MOST_GROWTH) / 2 ** 20)),
    'unpacked',
  );
  const root = record.slice(0, -RECORD_FILE.length);
  return {
    name,
    paths: [...files.keys()].filter((path) => path.startsWith(root)).map((path) => path.slice(root.length)),
    async read(path) {
      const entry = files.get(root + path);
      checkBytes(path, entry?.uncompressedSize ?? 0, INPUT_LIMITS.fileBytes, 'for a file');
      const content = await (entry && extract(entry, { checkSignature: true }).catch(() => undefined));
      if (content) return content;
      throw new InputError('malformed', { file: name, cause: 'it is a damaged ZIP file' });
    },
  };
}

export async function readJson<Value>(shelf: Shelf, path: string): Promise<Value> {
  const bytes = await shelf.read(path);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('malformed', { file: path, cause: 'it is not JSON in UTF-8' });
  }
}
