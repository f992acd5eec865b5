import { createRequire } from 'node:module';
import archiver from 'archiver';

const FORMAT = 'zip-encrypted';
if (!archiver.isRegisteredFormat(FORMAT)) {
  archiver.registerFormat(FORMAT, createRequire(import.meta.url)('archiver-zip-encrypted'));
}

/** Offsets within a ZIP's two headers for an entry (APPNOTE 4.3.7 and 4.3.12). */
const LOCAL_HEADER = { crc: 14, nameLength: 26, size: 30 };
const CENTRAL_HEADER = { crc: 16, nameLength: 28, extraLength: 30, localHeader: 42, size: 46 };
const CENTRAL_OFFSET_FROM_END = 6;
const AES_FIELD_ID = 0x9901;

/** The plugin writes AE-1, which shows the CRC of the secret text. AE-2 is the same without it. */
function hideChecksum(zip: Buffer, start: number, header: typeof LOCAL_HEADER): void {
  const aesField = start + header.size + zip.readUInt16LE(start + header.nameLength);
  if (zip.readUInt16LE(aesField) !== AES_FIELD_ID)
    throw new Error('The archive has no AES field where expected.');
  zip.writeUInt16LE(2, aesField + 4);
  zip.writeUInt32LE(0, start + header.crc);
}

function hideChecksums(zip: Buffer, entries: number): void {
  const { nameLength, extraLength, localHeader, size } = CENTRAL_HEADER;
  let start = zip.readUInt32LE(zip.length - CENTRAL_OFFSET_FROM_END);
  for (let entry = 0; entry < entries; entry++) {
    hideChecksum(zip, start, CENTRAL_HEADER);
    hideChecksum(zip, zip.readUInt32LE(start + localHeader), LOCAL_HEADER);
    start += size + zip.readUInt16LE(start + nameLength) + zip.readUInt16LE(start + extraLength);
  }
}

/** Files, by name, under WinZip AES-256. They are not compressed, since a size would then tell of the content. */
export async function lockFiles(
  files: Readonly<Record<string, Uint8Array>>,
  password: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const options = { encryptionMethod: 'aes256', password, store: true };
  const writer = archiver.create(FORMAT, options);
  const entries = Object.entries(files);
  for (const [name, bytes] of entries) writer.append(Buffer.from(bytes), { name, store: true });
  const [chunks] = await Promise.all([writer.toArray(), writer.finalize()]);
  const zip = Buffer.concat(chunks);
  hideChecksums(zip, entries.length);
  return new Uint8Array(zip);
}

/** The archive of one text. */
export function buildArchive(name: string, text: string, password: string): Promise<Uint8Array<ArrayBuffer>> {
  return lockFiles({ [name]: Buffer.from(text) }, password);
}
