import { JOURNAL_VERSION } from '../../../formats/journal.js';
import { parseJournals } from '../../../formats/journal-parser.js';
import { LOG_VERSION } from '../../../formats/match-log.js';
import { parseMatchLogs } from '../../../formats/match-log-parser.js';
import { tokenize } from '../../../formats/tokenize.js';
import { parseEventFiles } from '../../../verify/input/event-file.js';
import { InputError } from '../../../verify/input/input-error.js';
import { checkBytes, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';
import type { Transcript } from '../transcript.js';
import { readMat } from './mat.js';
import { readEvents, readJournals, readLog } from './own-formats.js';

function readRecord(text: string): Transcript | undefined {
  try {
    const [eventFile] = parseEventFiles('the file', text, new Map()).eventFiles;
    if (eventFile?.damage) throw new ReviewError('malformed', eventFile.damage);
    return eventFile && readEvents(eventFile.events);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { limit, cause, version } = error.values;
    if (limit) throw new ReviewError('too-large', String(limit));
    throw new ReviewError('malformed', String(cause ?? `its format ${version} is unknown`));
  }
}

function checkVersion(version: string | undefined, known: string): void {
  if ((version ?? known) !== known)
    throw new ReviewError('malformed', `its format ${version?.slice(0, 20)} is unknown`);
}

function readText(text: string): Transcript | undefined {
  checkBytes(text.length, REVIEW_LIMITS.textBytes);
  const mat = readMat(text);
  if (mat) return mat;
  const tokens = tokenize(text);
  const [log, another] = parseMatchLogs(tokens);
  if (another) throw new ReviewError('several-matches', '', { line: another.tags.Match?.line });
  checkVersion(log?.tags.Format?.value, LOG_VERSION);
  if (log) return readLog(log);
  const journals = parseJournals(tokens);
  for (const { version } of journals) checkVersion(version, JOURNAL_VERSION);
  return journals.length > 0 ? readJournals(journals) : undefined;
}

/** Reads a `.mat` or `.txt` match, a match record, a receipt, a log, or journals. Throws a `ReviewError`. */
export function readMatch(file: string | Uint8Array): Transcript {
  checkBytes(file.length, REVIEW_LIMITS.fileBytes);
  const text = typeof file === 'string' ? file : new TextDecoder().decode(file);
  const transcript = readRecord(text) ?? readText(text);
  if (!transcript) throw new ReviewError('no-match');
  return transcript;
}
