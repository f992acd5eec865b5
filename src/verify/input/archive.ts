// This entry point starts no worker and loads no WebAssembly, and does without `crypto.subtle` where that is missing.
import {
  type Entry,
  type EntryGetDataOptions,
  ERR_INVALID_PASSWORD,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { AE_2, AES_256, STORED } from '../../game/record/zip-codes.js';
import type { CodeOf } from '../report/messages.js';
import { checkBytes, INPUT_LIMITS } from './limits.js';

/** A shot archive has one entry or two, so a few are enough to tell what a ZIP is. */
const ENTRIES_READ = 4;

export type Opened = Uint8Array | 'locked' | 'damaged';

export function isZip(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, index) => bytes[index] === byte);
}

export function checkArchiveSize(file: string, bytes: number): void {
  checkBytes(file, bytes, INPUT_LIMITS.archiveBytes, 'max-archive-size');
}

export function readerOf(bytes: Uint8Array): ZipReader<Uint8Array> {
  return new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false });
}

/** The first `most` entries of a ZIP file, or none if it is damaged. */
export async function entriesOf(bytes: Uint8Array, most: number, reader = readerOf(bytes)): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entries.push(entry) === most) break;
    }
    return entries;
  } catch {
    return [];
  }
}

/** Not `entry.arrayBuffer`: that makes a `Response`, for which Node reserves 10 GB of address space. */
export function extract(entry: FileEntry, options: EntryGetDataOptions): Promise<Uint8Array> {
  return entry.getData(new Uint8ArrayWriter(), { ...options, useWebWorkers: false });
}

/** A ZIP file that may be a shot archive. */
export class Archive {
  readonly #file: string;
  /** None if the ZIP is damaged. */
  readonly entries: readonly Entry[];
  readonly #opened = new Map<string, Promise<Opened>>();

  private constructor(file: string, entries: readonly Entry[]) {
    this.#file = file;
    this.entries = entries;
  }

  static async read(file: string, bytes: Uint8Array): Promise<Archive> {
    return new Archive(file, await entriesOf(bytes, ENTRIES_READ));
  }

  /** What lets a player read it before the password is out, or lets it show two contents. */
  get flaw(): CodeOf<'phrase'> | undefined {
    return this.entries.length > 1 ? 'several-files' : this.weakLock;
  }

  get weakLock(): CodeOf<'phrase'> | undefined {
    if (this.entries.some(({ encrypted }) => !encrypted)) return 'no-encryption';
    return this.entries.every(
      ({ zipCrypto, extraFieldAES }) => !zipCrypto && extraFieldAES?.strength === AES_256,
    )
      ? undefined
      : 'weak-encryption';
  }

  /** What tells a little of its content. A server must avoid it, but a copy that a player repacked may have it. */
  get leak(): CodeOf<'phrase'> | undefined {
    const locks = this.entries.flatMap(({ extraFieldAES }) => extraFieldAES ?? []);
    if (locks.some(({ vendorVersion }) => vendorVersion !== AE_2)) return 'checksum';
    return locks.some(({ compressionMethod }) => compressionMethod !== STORED) ? 'compression' : undefined;
  }

  /** The bytes of the entry with this name, or of the first. */
  open(password: string, name = this.entries[0]?.filename): Promise<Opened> {
    const attempt = JSON.stringify([name, password]);
    const opened = this.#opened.get(attempt) ?? this.#extract(password, name);
    this.#opened.set(attempt, opened);
    return opened;
  }

  async #extract(password: string, name: string | undefined): Promise<Opened> {
    const entry = this.entries.find(({ filename }) => filename === name);
    if (!entry || entry.directory) return 'damaged';
    // zip.js stops as soon as an entry outgrows the size that it declares.
    checkArchiveSize(this.#file, entry.uncompressedSize);
    try {
      return await extract(entry, { password });
    } catch (error) {
      return error instanceof Error && error.message === ERR_INVALID_PASSWORD ? 'locked' : 'damaged';
    }
  }
}
