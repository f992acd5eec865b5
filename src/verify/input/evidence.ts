import { base64 } from '@scure/base';
import { type GameAddress, type Sequence, sha256Hex } from '../../dice/index.js';
import type { BySeat } from '../../rules/index.js';
import { JOURNAL_VERSION } from '../../texts/journal.js';
import { type Journal, parseJournals } from '../../texts/journal-parser.js';
import { LOG_VERSION, type MatchLog } from '../../texts/match-log.js';
import { parseMatchLogs } from '../../texts/match-log-parser.js';
import { parseArchiveName, parseShotFile, parseShotFileName } from '../../texts/shot-file.js';
import { plain } from '../../texts/text-lines.js';
import type { FileKind, InputFile, VerifyInput } from '../report/report.js';
import { Archive, checkArchiveSize, isZip } from './archive.js';
import { InputError } from './input-error.js';
import { checkBytes, checkCount, INPUT_LIMITS } from './limits.js';
import { type KnownEvents, parseTellings, type Telling } from './telling.js';

export type Filed<Content> = Content & { readonly file: string };

/** One copy of a game's two sequences: an archive, or the text from inside one. */
export type Shots = Filed<
  { readonly archive: Archive; readonly sha256: string } | { readonly sequences: BySeat<Sequence> }
> & {
  /** The game that the name of the text inside says. */
  readonly address: GameAddress | undefined;
  /** The game that an archive's own name says, or the one that a receipt kept it for. */
  readonly gameId?: number | undefined;
  readonly keptFor?: number;
};

/** The given files, sorted by what they hold. */
export interface Evidence {
  readonly files: { readonly name: string; readonly kind: FileKind }[];
  readonly tellings: Telling[];
  readonly logs: Filed<MatchLog>[];
  readonly journals: Filed<Journal>[];
  readonly shots: Shots[];
  /** What the user gave as the password, and other one-word files, which may be it. */
  readonly passwords: string[];
  readonly possiblePasswords: string[];
}

/** macOS puts one beside each file that it copies to a memory stick or packs, under nearly the same name. */
const MACOS_SIDECAR = /(?:^|[/\\])\._[^/\\]*$/;
const ONE_WORD = /^\S{1,64}$/;
const MOST_PASSWORDS = 8;

function checkSizes(files: readonly InputFile[]): void {
  checkCount('The input', files.length, INPUT_LIMITS.files, 'files');
  for (const { name, bytes } of files) checkBytes(name, bytes.length, INPUT_LIMITS.fileBytes, 'for a file');
  const total = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  checkBytes('The input', total, INPUT_LIMITS.totalBytes, 'in all');
}

/** Text that is no throw at all is an editor's or a spreadsheet's work, and no reason to accuse anyone. */
function checkThrows(file: string, { white, black }: BySeat<Sequence>): void {
  const odd = `${white} ${black}`.split(' ').find((word) => !/^\d:\d$/.test(word));
  if (odd === undefined) return;
  throw new InputError('malformed', {
    file,
    cause: `${JSON.stringify(odd.slice(0, 20))} is not a throw such as 5:4`,
  });
}

function checkVersion(file: string, version: string | undefined, known: string): void {
  if (version !== undefined && version !== known)
    throw new InputError('unknown-version', { file, version: version.slice(0, 20) });
}

class Sorter {
  readonly evidence: Evidence = {
    files: [],
    tellings: [],
    logs: [],
    journals: [],
    shots: [],
    passwords: [],
    possiblePasswords: [],
  };
  /** The same archive usually comes three times: by itself, and in each receipt. */
  readonly #archives = new Map<string, Archive>();
  readonly #embedded = new Map<string, Shots>();
  readonly #events: KnownEvents = new Map();

  async add({ name, bytes }: InputFile): Promise<void> {
    this.evidence.files.push({ name, kind: await this.#sort(name, bytes) });
  }

  async #sort(name: string, bytes: Uint8Array): Promise<FileKind> {
    if (MACOS_SIDECAR.test(name)) return 'ignored';
    const isArchive = isZip(bytes) || parseArchiveName(name) !== undefined;
    return isArchive ? this.#addZip(name, bytes) : this.#addText(name, bytes);
  }

  async #shotsIn(file: string, bytes: Uint8Array): Promise<Shots> {
    checkArchiveSize(file, bytes.length);
    const sha256 = sha256Hex(bytes);
    const archive = this.#archives.get(sha256) ?? (await Archive.read(file, bytes));
    this.#archives.set(sha256, archive);
    const inner = archive.entries.find((entry) => entry.encrypted && parseShotFileName(entry.filename));
    return { file, archive, sha256, address: inner && parseShotFileName(inner.filename) };
  }

  async #addZip(file: string, bytes: Uint8Array): Promise<FileKind> {
    const gameId = parseArchiveName(file);
    if (gameId === undefined && bytes.length > INPUT_LIMITS.archiveBytes) return 'ignored';
    const shots = await this.#shotsIn(file, bytes);
    if (gameId === undefined && !shots.address) return 'ignored';
    this.evidence.shots.push({ ...shots, gameId });
    return 'archive';
  }

  async #addText(file: string, bytes: Uint8Array): Promise<FileKind> {
    const text = new TextDecoder().decode(bytes);
    const tellings = parseTellings(file, text, this.#events);
    const [telling] = tellings;
    if (!telling) return this.#addProse(file, text) ?? this.#addPassword(file, text);
    this.evidence.tellings.push(...tellings);
    for (const { game, archive } of telling.receipt?.games ?? []) {
      if (!archive) continue;
      const shots =
        this.#embedded.get(archive.base64) ??
        (await this.#shotsIn(file, decodeArchive(file, archive.base64)));
      this.#embedded.set(archive.base64, shots);
      this.evidence.shots.push({ ...shots, file, keptFor: game });
    }
    return telling.receipt ? 'receipt' : 'record';
  }

  /** One text, such as an e-mail, may hold logs, journals and sequences together. */
  #addProse(file: string, text: string): FileKind | undefined {
    if (!/\[match\s|fingerprint:|player1\s/i.test(text)) return undefined;
    checkBytes(file, text.length, INPUT_LIMITS.textBytes, 'for a text');
    const [logs, journals, sequences] = [parseMatchLogs(text), parseJournals(text), parseShotFile(text)];
    // Names and seed texts would come out changed, and an honest match would fail.
    if (logs.length + journals.length > 0 && text.includes('\ufffd'))
      throw new InputError('malformed', { file, cause: 'it is not UTF-8 text' });
    for (const log of logs) {
      checkVersion(file, log.tags.Format?.value, LOG_VERSION);
      checkCount(file, log.games.length, INPUT_LIMITS.games, 'games');
      this.evidence.logs.push({ ...log, file });
    }
    for (const journal of journals) {
      checkVersion(file, journal.version, JOURNAL_VERSION);
      this.evidence.journals.push({ ...journal, file });
    }
    const texts = this.evidence.logs.length + this.evidence.journals.length;
    checkCount('The input', texts, INPUT_LIMITS.games, 'logs and journals');
    if (sequences) {
      checkThrows(file, sequences);
      this.evidence.shots.push({ file, sequences, address: parseShotFileName(file) });
    }
    if (logs.length > 0) return 'log';
    return journals.length > 0 ? 'journal' : sequences && 'sequences';
  }

  #addPassword(file: string, text: string): FileKind {
    if (/password[^/\\]*$/i.test(file)) {
      this.evidence.passwords.push(...plain(text).split(' ', MOST_PASSWORDS).filter(Boolean));
      return 'password';
    }
    const word = text.trim();
    const { possiblePasswords } = this.evidence;
    if (ONE_WORD.test(word) && possiblePasswords.length < MOST_PASSWORDS) possiblePasswords.push(word);
    return 'ignored';
  }
}

function decodeArchive(file: string, text: string): Uint8Array {
  try {
    return base64.decode(text);
  } catch {
    throw new InputError('malformed', { file, cause: 'an archive in it is not valid base64' });
  }
}

export async function sortEvidence({ files, password = '' }: VerifyInput): Promise<Evidence> {
  checkSizes(files);
  const sorter = new Sorter();
  for (const file of files) await sorter.add(file);
  const typed = plain(password);
  return typed ? { ...sorter.evidence, passwords: [typed], possiblePasswords: [] } : sorter.evidence;
}
