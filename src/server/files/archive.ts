import { createRequire } from 'node:module';
import archiver from 'archiver';

const FORMAT = 'zip-encrypted';
if (!archiver.isRegisteredFormat(FORMAT)) {
  archiver.registerFormat(FORMAT, createRequire(import.meta.url)('archiver-zip-encrypted'));
}

/** Offsets within a ZIP's two headers for an entry (APPNOTE 4.3.7 and 4.3.12). */
const LOCAL_HEADER = { crc: 14, nameLength: 26, size: 30 };
const CENTRAL_HEADER = { crc: 16, nameLength: 28, size: 46 };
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

/** One file under WinZip AES-256. It is not compressed, since its size would then tell of its content. */
export async function buildArchive(
  entryName: string,
  text: string,
  password: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const options = { encryptionMethod: 'aes256', password, store: true };
  const writer = archiver.create(FORMAT, options).append(Buffer.from(text), { name: entryName, store: true });
  const [chunks] = await Promise.all([writer.toArray(), writer.finalize()]);
  const zip = Buffer.concat(chunks);
  hideChecksum(zip, 0, LOCAL_HEADER);
  hideChecksum(zip, zip.readUInt32LE(zip.length - CENTRAL_OFFSET_FROM_END), CENTRAL_HEADER);
  return new Uint8Array(zip);
}
