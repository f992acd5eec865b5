// A club's list has private columns, and a name is public for good. So a page shows how it would read a list, for its
// organiser to correct. Where nobody can be asked, whatever is in doubt is refused.
import { parse } from 'csv-parse/browser/esm/sync';
import { LIMITS } from '../game/protocol/limits.js';
import { RefusedError } from '../game/protocol/refusal.js';
import { nameSchema } from '../game/protocol/values.js';
import { translate } from '../platform/translate.js';

export const LIST_LIMITS = { lines: 1000, lineLength: 2000, columns: 100 } as const;

/** In English. The pages have each in Russian too. */
export const LIST_FAULTS = {
  'long-list': `A list can have up to ${LIST_LIMITS.lines} lines, each of up to ${LIST_LIMITS.lineLength} characters and ${LIST_LIMITS.columns} columns.`,
  'open-quote': 'The list cannot be read: a quotation mark is opened and never closed.',
  'no-names': 'The list has no names.',
  'which-column': 'The list has several columns of text. Copy the names alone, or head their column "Name".',
  'wide-row': 'The row "{text}" has more columns than there are headings.',
  'no-name': 'The row "{text}" has no name.',
  mail: '"{text}" seems to hold an e-mail address or a handle. Names are public, so leave that out.',
  phone: '"{text}" seems to hold a phone number or a date. Names are public, so leave that out.',
  link: '"{text}" seems to hold a link. Names are public, so leave that out.',
  columns: '"{text}" seems to hold more than one column. Names are public, so copy the names alone.',
  'bad-name': `The name "{text}" will not do. A name is up to ${LIMITS.nameLength} printable characters.`,
  'bad-rating': 'The rating "{text}" is not a number from 0 to 9999.',
} as const;
type ListFault = keyof typeof LIST_FAULTS;

/** What stands between the columns. With `none` a line is one cell, and with `names` commas part the players. */
export const SEPARATORS = ['none', 'tab', 'semicolon', 'bar', 'comma', 'names'] as const;
export type Separator = (typeof SEPARATORS)[number];
const MARKS = { tab: '\t', semicolon: ';', bar: '|', comma: ',' } as const;

/** What a column gives. Several columns may make up the name. */
export const ROLES = ['ignored', 'name', 'rating', 'division'] as const;
export type Role = (typeof ROLES)[number];

/** One way to read a list. */
export interface Reading {
  readonly separator: Separator;
  readonly rows: readonly (readonly string[])[];
  /** The row of headings, or -1. */
  readonly top: number;
  readonly roles: readonly Role[];
  /** The rows that are no players: a title, the headings, a total. */
  readonly skipped: readonly number[];
}

export interface ListedPlayer {
  readonly name: string;
  readonly rating: number | undefined;
  /** As the list writes it. */
  readonly division: string | undefined;
}

const HEADINGS = {
  name: /^(names?|(full|player'?s?) ?names?|(player|participant|entrant|member)s?|nickname|имя|ф\.? ?и\.?( ?о\.?)?|фамилия,?( и)? имя|имя( и)? фамилия|имя игрока|ник|игроки?|участники?)$/i,
  part: /^((first|last|given|family) ?name|surname|фамилия)$/i,
  rating: /^(ratings?|rtg|elo|рейтинг|эло)$/i,
  division: /^(division|div\.?|group|league|дивизион|группа|лига)$/i,
};
const TOTAL = /^(total|итого|всего):?$/i;
/** The fence that a chat puts around a table, the rule under headings in Markdown, and a row of empty cells. */
const DECORATION = /^(```.*|[-:|+=,;\s]*)$/;
/** The number or the bullet of an item in a typed list. */
const ITEM_MARK = /^(\d{1,3}[.)]\s*|[-–—•*]\s+)(?=\p{L})/u;

/** What is never part of a name. */
const PRIVATE: readonly (readonly [ListFault, RegExp])[] = [
  ['mail', /@|[([{ ]at[)\]} ] ?\S+(\.| dot )\p{L}{2}/iu],
  ['phone', /\p{Nd}([\p{Pd}−\s()./]*\p{Nd}){5}|\d[./-]\d+[./-]\d/u],
  ['link', /:\/\/|\bwww\.|\.\p{L}{2,}\//iu],
];
/** Commas that part columns, unlike the one in "Lee, Ann". */
const COLUMN_COMMAS = /,(?! +\p{L})|,.*,/u;
/** Columns that are parted in another way than the rest of the list, or lined up with spaces. */
const COLUMNS_IN_CELL = /[\t;|]|,\S|\S\s{3,}\S/;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const hasLetters = (cell = ''): boolean => /\p{L}/u.test(cell);
const filled = (row: readonly string[] = []): number => row.filter(Boolean).length;

function refuse(code: ListFault, text = ''): never {
  const reason = { code, values: { text: oneLine(text).slice(0, 60) } };
  throw new RefusedError({ code: 'malformed', message: translate({ en: LIST_FAULTS }, reason), reason });
}

function headingOf(cell: string): string | undefined {
  const plain = oneLine(cell.replaceAll('"', '')).replace(/:$/, '');
  return Object.entries(HEADINGS).find(([, form]) => form.test(plain))?.[0];
}

function privateIn(cell: string): ListFault | undefined {
  const plain = cell.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return PRIVATE.find(([, form]) => form.test(plain))?.[0];
}

function linesIn(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).filter((line) => !DECORATION.test(line));
  if (lines.length > LIST_LIMITS.lines || lines.some(({ length }) => length > LIST_LIMITS.lineLength))
    refuse('long-list');
  return lines;
}

/** A spreadsheet copies with tabs. Its CSV has semicolons or commas, but a name may have a comma too. */
function separatorOf(lines: readonly string[]): Separator {
  const used = (['tab', 'semicolon', 'bar', 'comma'] as const).filter((one) =>
    lines.some((line) => line.includes(MARKS[one])),
  );
  const partsHeadings = (one: keyof typeof MARKS): boolean =>
    lines.some(
      (line) => line.includes(MARKS[one]) && !headingOf(line) && line.split(MARKS[one]).some(headingOf),
    );
  const found = used.find(partsHeadings) ?? used.find((one) => one !== 'comma');
  if (found) return found;
  return lines.some((line) => COLUMN_COMMAS.test(line)) ? 'comma' : 'none';
}

function cellsIn(lines: readonly string[], separator: Separator): string[][] {
  if (separator === 'names') return lines.flatMap((line) => line.split(/[,;\t]/).map((name) => [name]));
  try {
    return parse(lines.join('\n'), {
      // No line has this character, so each stays whole.
      delimiter: separator === 'none' ? '\r' : MARKS[separator],
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
    });
  } catch {
    return refuse('open-quote');
  }
}

/** A title may stand above the headings, and fills fewer cells than they do. Gives -1 if there are none. */
function headingsIn(rows: Reading['rows']): number {
  const top = rows.findIndex((row) => row.some(headingOf) && !row.some(privateIn));
  return rows.slice(0, top).every((title) => filled(title) < filled(rows[top])) ? top : -1;
}

/** Without a heading for the names, they are in the only column of text. If there are several, none is chosen. */
function rolesOf(headings: readonly string[], body: Reading['rows'], width: number): Role[] {
  const kinds = Array.from({ length: width }, (_, column) => headingOf(headings[column] ?? ''));
  const roles = kinds.map((kind, column): Role => {
    if (kind === 'part') return 'name';
    return ROLES.find((role) => role === kind && kinds.indexOf(kind) === column) ?? 'ignored';
  });
  if (roles.includes('name')) return roles;
  const [only, ...others] = [...roles.keys()].filter(
    (column) => roles[column] === 'ignored' && body.some((row) => hasLetters(row[column])),
  );
  return only === undefined || others.length > 0 ? roles : roles.with(only, 'name');
}

/** The likeliest reading of cells copied from a spreadsheet, or of a typed list. */
export function readList(text: string, chosen?: Separator): Reading {
  const lines = linesIn(text.replace(/^\ufeff/, ''));
  const separator = chosen ?? separatorOf(lines);
  const rows = cellsIn(lines, separator)
    .map((row) => row.map((cell) => cell.trim().replace(ITEM_MARK, '')))
    .filter(filled);
  if (rows.length === 0) refuse('no-names');
  if (rows.length > LIST_LIMITS.lines) refuse('long-list');
  const width = Math.max(...rows.map((row) => row.findLastIndex(Boolean) + 1));
  if (width > LIST_LIMITS.columns) refuse('long-list');
  const top = headingsIn(rows);
  const isSkipped = (row: readonly string[], index: number): boolean =>
    index <= top || TOTAL.test(row.find(Boolean) ?? '');
  const body = rows.filter((row, index) => !isSkipped(row, index));
  const skipped = rows.flatMap((row, index) => (isSkipped(row, index) ? index : []));
  return { separator, rows, top, roles: rolesOf(rows[top] ?? [], body, width), skipped };
}

function nameIn(text: string): string {
  const fault = privateIn(text) ?? (COLUMNS_IN_CELL.test(text) ? 'columns' : undefined);
  if (fault) refuse(fault, text);
  return nameSchema.safeParse(oneLine(text)).data ?? refuse('bad-name', text);
}

/** One digit before a mark and three after it are thousands, as in 1,650 and 1.650. */
function ratingIn(text: string): number | undefined {
  if (/^([-–—?]*|#?n\/?a|nan|none|unrated|нет|б\/р)$/i.test(text)) return undefined;
  const plain = text.replace(/^(\d)[\s,.'’](?=\d{3}(\D|$))/, '$1').replace(',', '.');
  return /^\d{1,4}(\.\d+)?$/.test(plain) ? Number(plain) : refuse('bad-rating', text);
}

/** Throws a refusal whose `reason` says what is wrong with the row. */
export function playerIn({ rows, top, roles }: Reading, row: readonly string[]): ListedPlayer {
  const textOf = (role: Role): string =>
    row.filter((cell, column) => cell && roles[column] === role).join(' ');
  // A cell too many may have pushed a private one into the column of names.
  if (filled(row.slice(rows[top]?.length ?? row.length))) refuse('wide-row', row.join(' '));
  return {
    name: nameIn(textOf('name') || refuse('no-name', row.join(' '))),
    rating: ratingIn(textOf('rating')),
    division: oneLine(textOf('division')) || undefined,
  };
}

/** The names alone, and the columns that were left out, each by its heading or its number. */
export function parseNameList(text: string): { names: string[]; ignored: string[] } {
  const likeliest = readList(text);
  const { rows, top, skipped } = likeliest;
  const roles = likeliest.roles.map((role) => (role === 'name' ? role : 'ignored'));
  const body = rows.filter(
    (row, index) =>
      !skipped.includes(index) &&
      row.some((cell, column) => (roles[column] === 'name' ? cell : hasLetters(cell))),
  );
  if (body.length === 0) refuse('no-names');
  if (!roles.includes('name')) refuse('which-column');
  return {
    names: body.map((row) => playerIn({ ...likeliest, roles }, row).name),
    ignored: roles.flatMap((role, column) =>
      role === 'ignored' && body.some((row) => row[column]) ? rows[top]?.[column] || String(column + 1) : [],
    ),
  };
}
