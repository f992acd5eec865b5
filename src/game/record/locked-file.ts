// The ZIP in which a player locks a sealed sequence. Its library is large, so a client imports this only when it must.
// That entry point starts no worker and loads no WebAssembly, and does without `crypto.subtle` where that is missing.
import {
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { makeSequenceLine, SEQUENCE_LENGTH, type Sequence, sequenceFault } from '../dice/index.js';
import type { Seat } from '../rules/index.js';
import { AE_2, AES_256, STORED } from './zip-codes.js';

/** The salt, the password's check and the authentication code of AES-256 in a ZIP. */
const AES_BYTES = 28;
/** Room for the headers that ZIP programs write, and for little else. */
const MAX_HEADER_BYTES = 320;

const entryName = (seat: Seat): string => `${seat}.txt`;
const textBytes = (seat: Seat): number =>
  makeSequenceLine(seat, Array(SEQUENCE_LENGTH).fill('1:1').join(' ')).length;

/** The name of a player's file in the shot archive. */
export function lockedFileName(seat: Seat): string {
  return `${seat}.zip`;
}

/** It is not compressed, since its size would then tell of its content. */
export async function lockSequence(seat: Seat, sequence: Sequence, fileKey: string): Promise<Uint8Array> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), {
    password: fileKey,
    encryptionStrength: AES_256,
    level: 0,
    useWebWorkers: false,
    dataDescriptor: false,
    extendedTimestamp: false,
    // The time of day would tell the player's time zone.
    lastModDate: new Date(1980, 0, 1),
  });
  const text = new TextEncoder().encode(makeSequenceLine(seat, sequence));
  await writer.add(entryName(seat), new Uint8ArrayReader(text));
  return writer.close();
}

/** The file's one entry, or what is wrong with its form. Rejects if it is no ZIP that all programs read alike. */
async function entryOf(seat: Seat, file: Uint8Array): Promise<FileEntry | string> {
  const size = textBytes(seat);
  if (file.length > size + AES_BYTES + MAX_HEADER_BYTES) return 'it is too large';
  const reader = new ZipReader(new Uint8ArrayReader(file), { useWebWorkers: false, strictness: 'strict' });
  const [entry, another] = await reader.getEntries();
  if (!entry || another || entry.directory || entry.symlink || entry.filename !== entryName(seat))
    return `it must hold ${entryName(seat)} and nothing else`;
  if (entry.comment || reader.comment.length > 0) return 'it must have no comment';
  const aes = entry.extraFieldAES;
  if (!entry.encrypted || aes?.strength !== AES_256 || aes.vendorVersion !== AE_2)
    return 'it must be locked with AES-256, as AE-2';
  if (aes.compressionMethod !== STORED) return 'it must not be compressed';
  if (entry.uncompressedSize !== size || entry.compressedSize !== size + AES_BYTES)
    return `its text must have ${size} bytes`;
  return entry;
}

/** What keeps these bytes from being a seat's locked file, as far as can be told without its key. */
export async function lockedFileFault(seat: Seat, file: Uint8Array): Promise<string | undefined> {
  try {
    const entry = await entryOf(seat, file);
    if (typeof entry === 'string') return entry;
    // Like reading the entry, this compares its two headers, but at a twentieth of the cost.
    await entry.getData(new Uint8ArrayWriter(), { passThrough: true, checkOverlappingEntryOnly: true });
    return undefined;
  } catch {
    return 'it is not a sound ZIP';
  }
}

/** Undefined unless the key opens the file, and it holds the seat's line with a full sequence. */
export async function unlockSequence(
  seat: Seat,
  file: Uint8Array,
  fileKey: string,
): Promise<Sequence | undefined> {
  try {
    const entry = await entryOf(seat, file);
    if (typeof entry === 'string') return undefined;
    const text = new TextDecoder().decode(await entry.getData(new Uint8ArrayWriter(), { password: fileKey }));
    const sequence = text.slice(text.indexOf('\t') + 1, -1);
    return text === makeSequenceLine(seat, sequence) && !sequenceFault(sequence) ? sequence : undefined;
  } catch {
    return undefined;
  }
}
