// Reads a file of progress. docs/progress.md describes it.
import * as z from 'zod';
import {
  type Entry,
  entrySchema,
  PROGRESS_FORMAT,
  PROGRESS_LIMITS,
  PROGRESS_VERSION,
} from '../../api/progress.js';
import { ReviewError } from '../../engine/review/review-error.js';
import { decodeText } from '../../formats/decode.js';
import { FIRST_FAULT } from '../../game/protocol/values.js';
import { defineText } from '../../platform/translate.js';
import { InputError } from '../../verify/input/input-error.js';
import { parseJson } from '../../verify/input/json.js';
import { INPUT_LIMITS } from '../../verify/input/limits.js';
import { TextError } from '../ui/error-text.js';
import { idOf, pack, unpack } from './packed-match.js';

const text = defineText(
  {
    tooLarge: 'Nothing was imported: the file is larger than {mebibytes} MiB.',
    tooMany: 'Nothing was imported: the file holds more than {most, number} matches.',
    tooComplex:
      'Nothing was imported: the file has more than {values, number} values, or {depth} levels of nesting.',
    notUtf8: 'Nothing was imported: the file is not text in UTF-8.',
    notJson:
      'Nothing was imported: the file is not JSON, or has been cut short. To add a single match, use Match review.',
    otherFormat:
      'Nothing was imported: this is not a file of progress. To add a single match, use Match review.',
    otherVersion: 'Nothing was imported: the file is of version {version}, which this release cannot read.',
    badField: 'Nothing was imported: in match {match} of the file, “{field}” is missing or wrong.',
    badMoves: 'Nothing was imported: match {match} of the file is damaged ({cause})',
    badId: 'Nothing was imported: the moves of match {match} of the file have been changed.',
  },
  {
    tooLarge: 'Ничего не загружено: файл больше {mebibytes} МиБ.',
    tooMany: 'Ничего не загружено: в файле больше {most, number} матчей.',
    tooComplex:
      'Ничего не загружено: в файле больше {values, number} значений или {depth} уровней вложенности.',
    notUtf8: 'Ничего не загружено: это не текст в кодировке UTF-8.',
    notJson: 'Ничего не загружено: это не JSON, или файл обрезан. Отдельный матч добавьте в «Разборе матча».',
    otherFormat: 'Ничего не загружено: это не файл прогресса. Отдельный матч добавьте в «Разборе матча».',
    otherVersion: 'Ничего не загружено: у файла версия {version}, а этот выпуск её не читает.',
    badField: 'Ничего не загружено: в матче {match} поле «{field}» отсутствует или неверно.',
    badMoves: 'Ничего не загружено: матч {match} в файле повреждён ({cause})',
    badId: 'Ничего не загружено: ходы матча {match} в файле изменены.',
  },
);

/** Checking replays every move, so it lets the page draw this often. */
const SLICE_MS = 30;
/** Far below what an entry may hold, so that a file cannot use up the room to count on. */
const MOST_CHANGES = 2 ** 20;

const headSchema = z.object({ format: z.literal(PROGRESS_FORMAT), version: z.unknown() });
const listSchema = z.object({ entries: z.array(z.unknown()) });
const memberSchema = z.object({ format: z.literal('fairgammon-member'), progress: z.unknown() });

function refusal(code: keyof typeof text.en, values: Record<string, string | number> = {}): TextError {
  return new TextError(text, { code, values });
}

function jsonIn(bytes: Uint8Array): unknown {
  const json = decodeText(bytes);
  if (json === undefined) throw refusal('notUtf8');
  try {
    return parseJson('', json);
  } catch (error) {
    const { jsonValues: values, jsonDepth: depth } = INPUT_LIMITS;
    const isTooLarge = error instanceof InputError && error.code === 'too-large';
    throw isTooLarge ? refusal('tooComplex', { values, depth }) : refusal('notJson');
  }
}

function listIn(json: unknown): unknown[] {
  const file = memberSchema.safeParse(json).data?.progress ?? json;
  const head = headSchema.safeParse(file).data;
  if (head && head.version !== PROGRESS_VERSION)
    throw refusal('otherVersion', { version: `${JSON.stringify(head.version)}`.slice(0, 20) });
  const entries = head && listSchema.safeParse(file).data?.entries;
  if (!entries) throw refusal('otherFormat');
  if (entries.length > PROGRESS_LIMITS.fileMatches)
    throw refusal('tooMany', { most: PROGRESS_LIMITS.fileMatches });
  return entries;
}

/** `match` counts from 1. */
function checkEntry(given: unknown, match: number): Entry {
  const { data: entry, error } = entrySchema.safeParse(given, FIRST_FAULT);
  if (!entry?.kept) throw refusal('badField', { match, field: error?.issues[0]?.path.join('.') || 'kept' });
  if (entry.life > MOST_CHANGES) throw refusal('badField', { match, field: 'life' });
  if (entry.kept.revision > MOST_CHANGES) throw refusal('badField', { match, field: 'kept.revision' });
  try {
    const transcript = unpack(entry.kept.match);
    if (idOf(transcript) !== entry.id) throw refusal('badId', { match });
    return { ...entry, kept: { ...entry.kept, match: pack(transcript) } };
  } catch (failure) {
    throw failure instanceof ReviewError ? refusal('badMoves', { match, cause: failure.message }) : failure;
  }
}

/** The matches of a file of progress, or of a member's data. One fault refuses the whole, with a `TextError`. */
export async function readProgressFile(file: Blob, show?: (share: number) => void): Promise<Entry[]> {
  const { fileBytes } = PROGRESS_LIMITS;
  if (file.size > fileBytes) throw refusal('tooLarge', { mebibytes: fileBytes / 2 ** 20 });
  const list = listIn(jsonIn(new Uint8Array(await file.arrayBuffer())));
  const entries: Entry[] = [];
  let restedAt = performance.now();
  for (const given of list) {
    entries.push(checkEntry(given, entries.length + 1));
    if (performance.now() - restedAt < SLICE_MS) continue;
    show?.(entries.length / list.length);
    await new Promise((resolve) => setTimeout(resolve));
    restedAt = performance.now();
  }
  return entries;
}
