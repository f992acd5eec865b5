import { LOG_TAGS } from './match-log.js';
import { INVISIBLE, plain } from './quoting.js';

// A log or a journal reaches us wrapped, joined, quoted, or with a chat's name and time before some lines.
// So its statements are looked for anywhere in the text, and whatever is left between them is kept as `other`.

/** A space in these patterns stands for any run of white space, line breaks included. */
const pattern = String.raw;

const SEAT = '(?:white|black)';
const NUMBER = pattern`(?<![\d/])\d{1,9}[.)]\s*`;
const THROW = pattern`\d:\d(?!:?\d)`;
const STEP = pattern`(?:\d\d?|bar)/(?:\d\d?|off)(?![\d/])\*?`;
const MOVE = `(?:no move|not played|${STEP}(?: ${STEP}){0,8})`;
const HASH = pattern`(?:[0-9a-f]\s*){63}[0-9a-f](?!\w)`;
const FILE_KEY = pattern`(?:[0-9a-f]\s*){31}[0-9a-f](?!\w)`;
const VERB = pattern`(?:doubles to \d{1,9}|offers to resign for \d|takes|drops|accepts|declines)\b`;
const ROLLER = pattern`${SEAT}\b(?! (?:doubles|offers|takes|drops|accepts|declines))`;
const WHO_STARTS = 'who starts(?!:)';
const [OPEN, CLOSE] = ['["“”„«]', '["“”»]'];

/** One that never closes ends where another of its kind opens, which keeps the search linear. */
const quoted = (another: string): string =>
  pattern`${OPEN}(?:\\u....|\\.|(?!${another})[^\\]){0,1000}?${CLOSE}`;
const TAG_VALUE = quoted(pattern`\[\w{1,7}(?: \d{1,9})? ${OPEN}(?!\])`);
const TEXT_VALUE = pattern`${quoted(pattern`text:\s*${OPEN}\S`)}(?=[^"“”»\n]*(?:\n|$)|\s+(?:variant:|format:|1\.))`;

/** What a journal says of the game's circumstances. No verdict depends on it. */
const NOTE = pattern`help: hints or warnings were used|\bmatch: \d+ points?, score \d+-\d+(?:, (?:no cube|cube|crawford))*`;

const FORMS = {
  tag: pattern`\[(?:${LOG_TAGS.join('|')}) ${TAG_VALUE}\]`,
  game: pattern`\[game \d{1,9} ${TAG_VALUE}\]`,
  share: pattern`share \d{1,9} ${SEAT} ${HASH}`,
  key: pattern`\bkey ${SEAT} ${FILE_KEY}`,
  opened: pattern`\bopened ${SEAT}(?: ${THROW}){1,1000}`,
  draw: pattern`who starts: white (?:${THROW} black ${THROW}|\d black \d(?![\d:]))`,
  // A list that was copied from a web page has lost its numbers. Its lines are known by their moves.
  turn: `${NUMBER}${SEAT} ${THROW}(?: ${MOVE})?|${SEAT} ${THROW} ${MOVE}`,
  roll: pattern`(?:${NUMBER}|(?<![\d:])(?=${THROW} (?:${WHO_STARTS}|${SEAT} ${MOVE})))${THROW}(?: ${WHO_STARTS})?(?:,? ${ROLLER}(?: ${MOVE})?)?`,
  call: `${SEAT} ${VERB}`,
  result: pattern`result: (?:annulled|unfinished|${SEAT} wins \d{1,9} by \w+), turns \d{1,9}(?:, score \d{1,9}[-\u2010-\u2015\u2212]\d{1,9})?`,
  field: pattern`(?:fingerprint|\bseed):(?:\s*${HASH})?|\btext:(?:\s*${TEXT_VALUE})?|\b(?:variant|format):\s*[\w-]+|${NOTE}`,
} as const;

type Form = keyof typeof FORMS;
const FORM_NAMES = Object.keys(FORMS) as Form[];
const STATEMENT = new RegExp(
  FORM_NAMES.map((form) => `(${FORMS[form].replaceAll(' ', pattern`\s+`)})`).join('|'),
  'gi',
);

/** One statement of a log or a journal, or what stands between two. */
export interface Token {
  readonly form: Form | 'other';
  /** Where it begins. Lines count from 1. */
  readonly line: number;
  /** As it is written, less the quote marks before its lines and the space around them. */
  readonly raw: string;
  /** The same on one line, in lower case, with single plain spaces and straight quotes. */
  readonly text: string;
}

function tidy(words: string): string {
  // Markdown escapes the brackets of a tag and the dot of a list.
  return words.replace(INVISIBLE, '').replace(/\\(?=[[\].])/g, '');
}

/** What stands between quotes is a user's own text, and stays as it is. */
function tidyLine(line: string): string {
  const start = line.search(/["“”„«]/);
  const end = Math.max(...[...'"“”»'].map((quote) => line.lastIndexOf(quote)));
  const tidied =
    start < 0 || end < start
      ? tidy(line)
      : tidy(line.slice(0, start)) + line.slice(start, end) + tidy(line.slice(end));
  return tidied.replace(/^[\s>]+/, '').trimEnd();
}

/** The text without the marks that a reply puts before its lines. */
export function unquoted(text: string): string {
  return text
    .split(/\r\n|\r|\n/)
    .map(tidyLine)
    .join('\n');
}

export function lineBreaksIn(text: string): number {
  return text.split('\n').length - 1;
}

export function tokenize(written: string): Token[] {
  const text = unquoted(written);
  const tokens: Token[] = [];
  let [line, read] = [1, 0];
  const cutAt = (end: number, form: Token['form']): void => {
    const spaced = text.slice(read, end);
    const raw = spaced.trim();
    const lead = spaced.slice(0, spaced.indexOf(raw));
    if (raw) tokens.push({ form, line: line + lineBreaksIn(lead), raw, text: plain(raw).toLowerCase() });
    [line, read] = [line + lineBreaksIn(spaced), end];
  };
  for (const found of text.matchAll(STATEMENT)) {
    cutAt(found.index, 'other');
    cutAt(found.index + found[0].length, FORM_NAMES.find((_, index) => found[index + 1]) ?? 'other');
  }
  cutAt(text.length, 'other');
  return tokens;
}
