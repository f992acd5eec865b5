// Finds the match that each file claims to be of. Nothing else is taken from a file before it is verified.

import { RECORD_FILE, RECORD_FORMAT } from '../../api/tournaments.js';
import { parseOccasion } from '../../game/tournament/occasion.js';
import { InputError, type InputFile } from '../index.js';
import { entriesOf, isZip } from '../input/archive.js';
import { sortEvidence } from '../input/evidence.js';
import { Unpacker } from '../input/unpack.js';
import { CheckedRecord } from './checked-record.js';
import { type Download, readJson } from './download.js';
import { Failed, type Remark } from './findings.js';

/** What file managers and a receipt store leave in a folder. */
const LITTER = /(^|[/\\])(\.DS_Store|\._[^/\\]*|\.receipt-[^/\\]*|Thumbs\.db|desktop\.ini)$/i;
const IN_FOLDER = /^matches\/([^/]+)\/(.+)$/;
const ARCHIVE = /^game-\d+\.zip$/;

/** Those in the download are named by their paths, and read when their match is checked. */
export interface MatchFiles {
  record?: string;
  inclusion?: string;
  readonly archives: string[];
  /** Whatever else the download has. It can refute a match, and never prove one. */
  readonly extras: string[];
  readonly added: InputFile[];
}

export interface SortedFiles {
  /** By the match's id. Some may be matches that the record does not have. */
  readonly matches: Map<string, MatchFiles>;
  readonly remarks: Remark[];
}

/** It holds one locked file, or under `sealed` two. Any other ZIP is a packed folder, in which receipts could hide. */
async function isShotArchive(bytes: Uint8Array): Promise<boolean> {
  const entries = isZip(bytes) ? await entriesOf(bytes, 3) : [];
  return [1, 2].includes(entries.length) && entries.every(({ encrypted }) => encrypted);
}

class Sorter implements SortedFiles {
  readonly matches = new Map<string, MatchFiles>();
  readonly remarks: Remark[] = [];
  readonly #record: CheckedRecord;
  readonly #download: Download;
  readonly #played: ReadonlySet<string>;

  constructor(record: CheckedRecord, download: Download) {
    this.#record = record;
    this.#download = download;
    this.#played = new Set(record.results.map(({ match }) => match));
  }

  async takePacked(path: string): Promise<void> {
    const [, folder = '', name = ''] = IN_FOLDER.exec(path) ?? [];
    const home = this.#played.has(folder) ? this.#filesOf(folder) : undefined;
    if (home && name === 'record.json') home.record = path;
    else if (home && name === 'inclusion.json') home.inclusion = path;
    else if (home && ARCHIVE.test(name) && (await isShotArchive(await this.#download.read(path))))
      home.archives.push(path);
    else await this.#takeExtra(path, home);
  }

  async takeAdded(file: InputFile): Promise<void> {
    const { files } = await this.#claimOf(file);
    if (files) files.added.push(file);
    else this.remarks.push({ code: 'unused-file', subject: file.name });
  }

  async #takeExtra(path: string, home: MatchFiles | undefined): Promise<void> {
    const bytes = await this.#download.read(path);
    try {
      const { kind, files } = await this.#claimOf({ name: path, bytes }, home);
      if (files && kind === 'receipt') this.remarks.push({ code: 'packed-receipt', subject: path });
      if (files) return void files.extras.push(path);
      const json = await readJson(this.#download, path);
      if (Object(json).format === RECORD_FORMAT) {
        if (this.#record.failure || this.#record.extends(new CheckedRecord(json, []))) return;
        throw new Failed('other-record', path);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    this.remarks.push({ code: 'unread-file', subject: path });
  }

  /** A log or an archive names no match's id, and so belongs to the folder that it lies in. */
  async #claimOf(
    file: InputFile,
    home?: MatchFiles,
  ): Promise<{ kind: string; files: MatchFiles | undefined }> {
    const { eventFiles, files } = await sortEvidence({ files: [file] });
    const [kind, first] = [files[0]?.kind ?? 'ignored', eventFiles[0]?.events[0]];
    if (first?.type !== 'match-created') return { kind, files: kind === 'ignored' ? undefined : home };
    const { terms, occasion } = first;
    const isOurs =
      this.#played.has(terms.id) || parseOccasion(occasion)?.tournament === this.#record.state.created.id;
    return { kind, files: isOurs ? this.#filesOf(terms.id) : undefined };
  }

  #filesOf(match: string): MatchFiles {
    const files = this.matches.get(match) ?? { archives: [], extras: [], added: [] };
    this.matches.set(match, files);
    return files;
  }
}

/** Every file ends up with a match, or in a remark. Throws `Failed` at a second record that tells another story. */
export async function sortFiles(
  record: CheckedRecord,
  download: Download,
  added: readonly InputFile[],
): Promise<SortedFiles> {
  const [sorter, unpacker] = [new Sorter(record, download), new Unpacker(added)];
  for (const path of download.paths)
    if (path !== RECORD_FILE && !LITTER.test(path)) await sorter.takePacked(path);
  for (const given of added) {
    const files = (await unpacker.contentsOf(given)).filter(({ name }) => !LITTER.test(name));
    // A second copy of the download is the site's word as much as the first.
    if (files.some(({ name }) => name.endsWith(RECORD_FILE)))
      sorter.remarks.push({ code: 'unused-file', subject: given.name });
    else for (const file of files) await sorter.takeAdded(file);
  }
  return sorter;
}
