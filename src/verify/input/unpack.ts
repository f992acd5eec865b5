import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import PostalMime from 'postal-mime';
import { parseShotFileName } from '../../formats/shot-file.js';
import type { InputFile } from '../report/report.js';
import { entriesOf, extract, isZip } from './archive.js';
import { unreadable } from './input-error.js';
import { ALL_FILES, checkBytes, checkCount, INPUT_LIMITS } from './limits.js';

/** macOS puts one beside each file that it copies to a memory stick or packs, under nearly the same name. */
const MACOS_SIDECAR = /(?:^|[/\\])\._[^/\\]*$/;

/** Some of these are ZIP files, and some have a log somewhere among their markup. None is looked into. */
export const DOCUMENT = /\.(?:html?|docx?|odt|rtf|pdf|msg)$/i;

/** A shot archive is a ZIP too: locked, or if it was packed again, with the sequences as its only file. */
function isPackedFolder(files: readonly FileEntry[]): boolean {
  const [first, second] = files;
  if (!first || files.some(({ encrypted }) => encrypted)) return false;
  return second !== undefined || !parseShotFileName(first.filename);
}

/** Opens the mails and ZIP files that evidence travels in. What comes out counts towards the limits like any file. */
export class Unpacker {
  #files = 0;
  #bytes = 0;

  constructor(given: readonly InputFile[]) {
    for (const { name, bytes } of given) this.#count(name, bytes.length);
  }

  /** The file itself, or all that is packed in it, named like files in a folder. */
  async contentsOf(file: InputFile, depth = 0): Promise<InputFile[]> {
    if (MACOS_SIDECAR.test(file.name)) return [];
    if (DOCUMENT.test(file.name)) return [file];
    const packed = isZip(file.bytes) ? await this.#unzip(file) : await this.#openMail(file);
    if (!packed) return [file];
    checkCount(file.name, depth + 1, INPUT_LIMITS.packingDepth, 'max-packing');
    const contents: InputFile[] = [];
    for (const { name, bytes } of packed)
      contents.push(...(await this.contentsOf({ name: `${file.name}/${name}`, bytes }, depth + 1)));
    return contents;
  }

  #count(name: string, bytes: number): void {
    this.#bytes += bytes;
    checkCount(ALL_FILES, ++this.#files, INPUT_LIMITS.files, 'max-files');
    checkBytes(name, bytes, INPUT_LIMITS.fileBytes, 'max-file-size');
    checkBytes(ALL_FILES, this.#bytes, INPUT_LIMITS.totalBytes, 'max-total-size');
  }

  async #unzip({ name, bytes }: InputFile): Promise<InputFile[] | undefined> {
    const entries = await entriesOf(bytes, INPUT_LIMITS.files + 1);
    checkCount(name, entries.length, INPUT_LIMITS.files, 'max-files');
    const files = entries.flatMap((entry) =>
      entry.directory || MACOS_SIDECAR.test(entry.filename) ? [] : entry,
    );
    if (!isPackedFolder(files)) return undefined;
    // zip.js stops as soon as an entry outgrows the size that it declares.
    for (const { filename, uncompressedSize } of files) this.#count(`${name}/${filename}`, uncompressedSize);
    const unpack = async (entry: FileEntry): Promise<InputFile> => ({
      name: entry.filename,
      bytes: await extract(entry, { checkSignature: true }),
    });
    return Promise.all(files.map(unpack)).catch(() => {
      throw unreadable(name, 'damaged-zip');
    });
  }

  async #openMail({ name, bytes }: InputFile): Promise<InputFile[] | undefined> {
    if (!/\.eml$/i.test(name)) return undefined;
    const {
      text,
      html = '',
      attachments,
    } = await PostalMime.parse(bytes).catch(() => {
      throw unreadable(name, 'damaged-mail');
    });
    const body = { filename: text ? 'message.txt' : 'message.html', content: text || html, mimeType: '' };
    return [body, ...attachments].map(({ filename, content, mimeType }) => {
      const part = typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
      this.#count(name, part.length);
      return {
        name: filename ?? (mimeType === 'message/rfc822' ? 'attachment.eml' : 'attachment'),
        bytes: part,
      };
    });
  }
}
