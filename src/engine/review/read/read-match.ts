import { decodeText } from '../../../formats/decode.js';
import { JOURNAL_VERSION } from '../../../formats/journal.js';
import { parseJournals } from '../../../formats/journal-parser.js';
import { LOG_VERSION } from '../../../formats/match-log.js';
import { parseMatchLogs } from '../../../formats/match-log-parser.js';
import { tokenize } from '../../../formats/tokenize.js';
import { parseEventFiles } from '../../../verify/input/event-file.js';
import { InputError, unreadable } from '../../../verify/input/input-error.js';
import { checkVersion } from '../../../verify/input/limits.js';
import { isCodeOf, phrase } from '../../../verify/report/messages.js';
import { checkBytes, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';
import type { Transcript } from '../transcript.js';
import { parseMat } from './mat.js';
import { readEvents, readJournals, readLog } from './own-formats.js';
import { replayMatch } from './replay-match.js';
import { isSgf, parseSgf } from './sgf.js';

/** How an `.xg` or `.xgp` file begins. Saving one as UTF-8, as is advised for other bytes, would ruin it. */
const XG_MARK = 'RGMH';

function textOf(file: Uint8Array): string {
  const text = decodeText(file);
  if (text !== undefined) return text;
  const isXg = decodeText(file.subarray(0, XG_MARK.length)) === XG_MARK;
  throw isXg ? new ReviewError('xg-file') : unreadable('', 'not-utf8');
}

function readRecord(text: string): Transcript | undefined {
  const [eventFile] = parseEventFiles('', text, new Map());
  if (eventFile?.badField !== undefined) throw unreadable('', 'bad-field', { field: eventFile.badField });
  return eventFile && readEvents(eventFile.events);
}

function readLogOrJournals(text: string): Transcript | undefined {
  const tokens = tokenize(text);
  const [log, another] = parseMatchLogs(tokens);
  if (another) throw new ReviewError('several-matches', '', { line: another.tags.Match?.line });
  checkVersion('', log?.tags.Format?.value, LOG_VERSION);
  if (log) return readLog(log);
  const journals = parseJournals(tokens);
  for (const { version } of journals) checkVersion('', version, JOURNAL_VERSION);
  return journals.length > 0 ? readJournals(journals) : undefined;
}

function readAnyFormat(file: string | Uint8Array): Transcript | undefined {
  checkBytes(file.length, REVIEW_LIMITS.fileBytes, 'max-file-size');
  const text = typeof file === 'string' ? file : textOf(file);
  const record = readRecord(text);
  if (record) return record;
  const hasTree = isSgf(text);
  checkBytes(text.length, hasTree ? REVIEW_LIMITS.sgfBytes : REVIEW_LIMITS.textBytes, 'max-text-size');
  const written = hasTree ? parseSgf(text) : parseMat(text);
  return written ? replayMatch(written) : readLogOrJournals(text);
}

/** The readers that are shared with the verifier throw its errors. */
function asReviewError({ code, values }: InputError): ReviewError {
  const stated = String(values.limitCode ?? values.causeCode);
  const otherwise = code === 'unknown-version' ? 'unknown-format' : 'not-json';
  const cause = phrase(isCodeOf('phrase', stated) ? stated : otherwise, values);
  return new ReviewError(code === 'too-large' ? code : 'malformed', cause);
}

/** Reads a `.mat`, `.txt` or `.sgf` match, a match record, a receipt, a log, or journals. Throws a `ReviewError`. */
export function readMatch(file: string | Uint8Array): Transcript {
  try {
    const transcript = readAnyFormat(file);
    if (transcript) return transcript;
  } catch (error) {
    throw error instanceof InputError ? asReviewError(error) : error;
  }
  throw new ReviewError('no-match');
}
