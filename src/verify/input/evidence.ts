import { base64 } from '@scure/base';
import { decodeText } from '../../formats/decode.js';
import { makeGameLine } from '../../formats/game-line.js';
import { JOURNAL_VERSION } from '../../formats/journal.js';
import { type Journal, parseJournals } from '../../formats/journal-parser.js';
import { LOG_VERSION, type MatchLog } from '../../formats/match-log.js';
import { parseMatchLogs } from '../../formats/match-log-parser.js';
import { plain } from '../../formats/quoting.js';
import { parseArchiveName, parseShotFileName, parseShotFiles } from '../../formats/shot-file.js';
import { type Token, tokenize } from '../../formats/tokenize.js';
import { type GameAddress, type Sequence, sha256Hex } from '../../game/dice/index.js';
import type { BySeat } from '../../game/rules/index.js';
import { holdsLockedFiles } from '../locked-shots.js';
import type { FileKind, InputFile, VerifyInput } from '../report/report.js';
import { Archive, checkArchiveSize, isZip } from './archive.js';
import { type EventFile, type KnownEvents, parseEventFiles } from './event-file.js';
import { InputError, unreadable } from './input-error.js';
import { ALL_FILES, checkBytes, checkCount, checkVersion, INPUT_LIMITS } from './limits.js';
import { DOCUMENT, Unpacker } from './unpack.js';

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
  readonly eventFiles: EventFile[];
  readonly logs: Filed<MatchLog>[];
  readonly journals: Filed<Journal>[];
  readonly shots: Shots[];
  /** Each spelling of the password that was typed, or else of those in files. */
  readonly passwords: string[];
  /** Why some of the ignored files were not read, for when nothing else is of use. */
  readonly skipped: InputError[];
}

/** A file with such a name is meant to be read. Any other that is no text may be a photo in the same folder. */
const TEXT_FILE = /\.(?:txt|log|json)$/i;
/** Seven groups of four, without 0, 1, i, l and o. People leave out the dashes, or type spaces or capitals. */
const SERVER_PASSWORD = /^(?:[2-9a-hjkmnp-z]{4}[ -]{0,3}){7}$/i;
const LONGEST_PASSWORD = 200;
const MAY_HOLD_EVIDENCE = /\[match\s|fingerprint:|player1\s|who\sstarts/i;
/** Somebody's remarks quote a few rolls. This many are a game. */
const ROLLS_OF_A_GAME = 8;

/** Text that is no throw at all is an editor's or a spreadsheet's work, and no reason to accuse anyone. */
function checkThrows(file: string, { white, black }: BySeat<Sequence>): void {
  const odd = `${white} ${black}`.split(' ').find((word) => !/^\d:\d$/.test(word));
  if (odd === undefined) return;
  throw unreadable(file, 'not-a-throw', { word: odd.slice(0, 20) });
}

/** A game that lies in a text unread could not fail. */
function checkHeadless(file: string, tokens: readonly Token[]): void {
  const rolls = tokens.filter(({ form }) => form === 'turn' || form === 'roll' || form === 'draw');
  if (rolls[0] && rolls.length >= ROLLS_OF_A_GAME)
    throw new InputError('headless', { file, line: rolls[0].line });
}

function spellingsOf(password: string): string[] {
  const groups = SERVER_PASSWORD.test(password) && password.toLowerCase().match(/\w{4}/g);
  return [...new Set([groups ? groups.join('-') : password, password])];
}

function essenceOf({ fingerprint, seed, text, variant, entries, warnings }: Journal): string {
  return JSON.stringify([
    fingerprint,
    seed,
    text,
    variant,
    entries.map(makeGameLine),
    warnings.some(({ hidesDice }) => hidesDice),
  ]);
}

class Sorter {
  readonly evidence: Evidence = {
    files: [],
    eventFiles: [],
    logs: [],
    journals: [],
    shots: [],
    passwords: [],
    skipped: [],
  };
  /** The same archive usually comes three times: by itself, and in each receipt. */
  readonly #archives = new Map<string, Archive>();
  readonly #embedded = new Map<string, Shots>();
  readonly #events: KnownEvents = new Map();

  /** A reply quotes a journal again. */
  readonly #journals = new Set<string>();

  /** A ZIP or a mail is listed as the first thing in it that was of use. */
  async add(name: string, contents: readonly InputFile[]): Promise<void> {
    const kinds: FileKind[] = [];
    this.#journals.clear();
    for (const part of contents) kinds.push(await this.#sort(part));
    this.evidence.files.push({ name, kind: kinds.find((kind) => kind !== 'ignored') ?? 'ignored' });
  }

  async #sort({ name, bytes }: InputFile): Promise<FileKind> {
    if (DOCUMENT.test(name)) return this.#skip(unreadable(name, 'document'));
    if (isZip(bytes) || parseArchiveName(name) !== undefined) return this.#addZip(name, bytes);
    const text = decodeText(bytes);
    if (text !== undefined)
      return (
        (await this.#addEvents(name, text)) ?? this.#addLogs(name, text) ?? this.#addPassword(name, text)
      );
    if (TEXT_FILE.test(name)) throw unreadable(name, 'not-utf8');
    return this.#skip(unreadable(name, 'not-utf8'));
  }

  #skip(cause: InputError): FileKind {
    this.evidence.skipped.push(cause);
    return 'ignored';
  }

  async #shotsIn(file: string, bytes: Uint8Array): Promise<Shots> {
    checkArchiveSize(file, bytes.length);
    const sha256 = sha256Hex(bytes);
    const archive = this.#archives.get(sha256) ?? (await Archive.read(file, bytes));
    this.#archives.set(sha256, archive);
    const inner = archive.entries.find((entry) => parseShotFileName(entry.filename));
    return { file, archive, sha256, address: inner && parseShotFileName(inner.filename) };
  }

  async #addZip(file: string, bytes: Uint8Array): Promise<FileKind> {
    const gameId = parseArchiveName(file);
    if (gameId === undefined && bytes.length > INPUT_LIMITS.archiveBytes) return 'ignored';
    const shots = await this.#shotsIn(file, bytes);
    const isLocked = 'archive' in shots && holdsLockedFiles(shots.archive);
    if (gameId === undefined && !shots.address && !isLocked) return 'ignored';
    this.evidence.shots.push({ ...shots, gameId });
    return 'archive';
  }

  async #addEvents(file: string, text: string): Promise<FileKind | undefined> {
    const eventFiles = parseEventFiles(file, text, this.#events);
    const [eventFile] = eventFiles;
    if (!eventFile) return undefined;
    this.evidence.eventFiles.push(...eventFiles);
    for (const { game, archive } of eventFile.receipt?.games ?? []) {
      if (!archive) continue;
      const shots =
        this.#embedded.get(archive.base64) ??
        (await this.#shotsIn(file, decodeArchive(file, game, archive.base64)));
      this.#embedded.set(archive.base64, shots);
      this.evidence.shots.push({ ...shots, file, keptFor: game });
    }
    return eventFile.receipt ? 'receipt' : 'record';
  }

  /** One text, such as an e-mail, may hold logs, journals and sequences together. */
  #addLogs(file: string, text: string): FileKind | undefined {
    if (!MAY_HOLD_EVIDENCE.test(text)) return undefined;
    checkBytes(file, text.length, INPUT_LIMITS.textBytes, 'max-text-size');
    const tokens = tokenize(text);
    const [logs, journals] = [parseMatchLogs(tokens), parseJournals(tokens)];
    // Pasted from a file that was opened in the wrong encoding. Names would come out changed, and an honest match fail.
    if (logs.length + journals.length > 0 && text.includes('\ufffd')) throw unreadable(file, 'not-utf8');
    if (logs.length + journals.length === 0) checkHeadless(file, tokens);
    for (const log of logs) {
      checkVersion(file, log.tags.Format?.value, LOG_VERSION);
      checkCount(file, log.games.length, INPUT_LIMITS.games, 'max-games');
      this.evidence.logs.push({ ...log, file });
    }
    checkCount(file, journals.length, INPUT_LIMITS.games, 'max-logs');
    for (const journal of journals) {
      checkVersion(file, journal.version, JOURNAL_VERSION);
      const essence = essenceOf(journal);
      if (!this.#journals.has(essence)) this.evidence.journals.push({ ...journal, file });
      this.#journals.add(essence);
    }
    const count = this.evidence.logs.length + this.evidence.journals.length;
    checkCount(ALL_FILES, count, INPUT_LIMITS.games, 'max-logs');
    // Between statements only: a player's name may be any words.
    const pairs = tokens.flatMap(({ form, raw }) => (form === 'other' ? parseShotFiles(raw) : []));
    checkCount(file, pairs.length, INPUT_LIMITS.games, 'max-games');
    for (const sequences of pairs) {
      checkThrows(file, sequences);
      this.evidence.shots.push({ file, sequences, address: parseShotFileName(file) });
    }
    if (logs.length > 0) return 'log';
    if (journals.length > 0) return 'journal';
    return pairs.length > 0 ? 'sequences' : undefined;
  }

  #addPassword(file: string, text: string): FileKind {
    const word = text.length <= LONGEST_PASSWORD ? plain(text) : '';
    const isNamed = /password[^/\\]*$/i.test(file) && /^\S+$/.test(word);
    if (!isNamed && !SERVER_PASSWORD.test(word)) return 'ignored';
    this.evidence.passwords.push(...spellingsOf(word));
    return 'password';
  }
}

function decodeArchive(file: string, game: number, text: string): Uint8Array {
  try {
    return base64.decode(text);
  } catch {
    throw unreadable(file, 'damaged-receipt', { game });
  }
}

export async function sortEvidence({ files, password = '' }: VerifyInput): Promise<Evidence> {
  const unpacker = new Unpacker(files);
  const sorter = new Sorter();
  for (const file of files) await sorter.add(file.name, await unpacker.contentsOf(file));
  const typed = plain(password);
  return {
    ...sorter.evidence,
    passwords: typed ? spellingsOf(typed) : [...new Set(sorter.evidence.passwords)],
  };
}
