// A club's list has private columns, and a name is public for good. So whatever is in doubt is refused.
import { parse } from 'csv-parse/sync';
import { describeIssue, nameSchema, refused } from '../game/protocol/index.js';

/** Not "Nick", who may be a player. */
const NAME_HEADING = /^(names?|(full|player) ?name|players?|nickname|имя|фио|ник|игроки?|участники?)$/i;
const PART_HEADING = /^((first|last|given|family) ?name|surname|фамилия)$/i;
const TOTAL = /^(total|итого|всего):?$/i;
/** What a chat puts around a pasted table. */
const FENCE = /^```.*$/gm;
/** The rule under the headings of a table in Markdown. */
const RULE = /^[-:|+= ]+$/gm;

/** What is never part of a name. */
const PRIVATE: readonly (readonly [what: string, form: RegExp])[] = [
  ['an e-mail address or a handle', /@|[([{ ]at[)\]} ] ?\S+(\.| dot )\p{L}{2}/iu],
  ['a phone number or a date', /\p{Nd}([\p{Pd}−\s()./]*\p{Nd}){5}|\d[./-]\d+[./-]\d/u],
  ['a link', /:\/\/|\bwww\.|\.\p{L}{2,}\//iu],
];
/** Commas that part columns, unlike the one in "Lee, Ann". */
const COLUMN_COMMAS = /,(?! +\p{L})|,.*,/u;
/** Columns that are parted in another way than the rest of the list, or lined up with spaces. */
const COLUMNS_IN_CELL = /[\t;|]|,\S|\S\s{3,}\S/;

function isHeading(cell: string): boolean {
  return [NAME_HEADING, PART_HEADING].some((heading) => heading.test(cell.replaceAll('"', '').trim()));
}

function privateIn(cell: string): string | undefined {
  const plain = cell.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return PRIVATE.find(([, form]) => form.test(plain))?.[0];
}

function refuse(message: string): never {
  throw refused('malformed', message);
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const quoted = (text: string): string => `"${oneLine(text).slice(0, 60)}"`;
const hasLetters = (cell = ''): boolean => /\p{L}/u.test(cell);

/** A spreadsheet copies with tabs. Its CSV has semicolons or commas, but a name may have a comma too. */
function delimiterOf(text: string): string {
  const lines = text.split(/[\r\n]/);
  const hasHeading = (mark: string): boolean =>
    lines.some((line) => line.includes(mark) && line.split(mark).some(isHeading));
  return (
    ['\t', ';', '|', ','].find(hasHeading) ??
    ['\t', ';', '|'].find((mark) => text.includes(mark)) ??
    (lines.some((line) => COLUMN_COMMAS.test(line)) ? ',' : '\t')
  );
}

function rowsIn(text: string): string[][] {
  try {
    const rows: string[][] = parse(text, {
      delimiter: delimiterOf(text),
      bom: true,
      relax_column_count: true,
      relax_quotes: true,
      record_delimiter: ['\r\n', '\n', '\r'],
    });
    return rows.map((row) => row.map((cell) => cell.trim())).filter((row) => row.some(Boolean));
  } catch (error) {
    return refuse(`The list cannot be read: ${error instanceof Error ? error.message : error}`);
  }
}

/** A title may stand above the headings, and fills fewer cells than they do. Gives -1 if there are none. */
function headingsIn(rows: readonly string[][]): number {
  const filled = (row: readonly string[]): number => row.filter(Boolean).length;
  const top = rows.findIndex((row) => row.some((cell) => isHeading(oneLine(cell))) && !row.some(privateIn));
  return rows.slice(0, top).every((title) => filled(title) < filled(rows[top] ?? [])) ? top : -1;
}

function namedColumns(headings: readonly string[], rows: readonly string[][]): number[] {
  // A cell too many may have pushed a private one into the column of names.
  const wide = rows.find((row) => row.slice(headings.length).some(Boolean));
  if (wide) refuse(`The row ${quoted(wide.join(' '))} has more columns than there are headings.`);
  const headed = (heading: RegExp): number[] =>
    headings.flatMap((cell, column) => (heading.test(oneLine(cell)) ? column : []));
  return [...headed(NAME_HEADING).slice(0, 1), ...headed(PART_HEADING)].sort((one, other) => one - other);
}

function onlyColumnOfText(rows: readonly string[][]): number[] {
  const columns = new Set(
    rows.flatMap((row) => row.flatMap((cell, column) => (hasLetters(cell) ? column : []))),
  );
  if (columns.size > 1)
    refuse('The list has several columns of text. Copy the names alone, or head their column "Name".');
  return [...columns];
}

function nameIn(cells: readonly string[]): string {
  const text = cells.filter(Boolean).join(' ');
  const found = privateIn(text) ?? (COLUMNS_IN_CELL.test(text) ? 'more than one column' : undefined);
  if (found)
    refuse(
      `${quoted(text)} seems to hold ${found}. Names are public, so copy the names alone, one to a line.`,
    );
  const { data, error } = nameSchema.safeParse(oneLine(text));
  return error ? refuse(`The name ${quoted(text)} will not do: ${describeIssue(error)}.`) : data;
}

/** The names in cells copied from a spreadsheet, or typed one to a line. */
export function parseNameList(text: string): string[] {
  const all = rowsIn(text.replace(FENCE, '').replace(RULE, ''));
  const top = headingsIn(all);
  const rows = all.slice(top + 1).filter((row) => !TOTAL.test(row.find(Boolean) ?? ''));
  const headings = all[top];
  const columns = headings ? namedColumns(headings, rows) : onlyColumnOfText(rows);
  const names = rows.flatMap((row) => {
    const cells = columns.map((column) => row[column] ?? '');
    if (cells.some(Boolean)) return nameIn(cells);
    return row.some(hasLetters) ? refuse(`The row ${quoted(row.join(' '))} has no name.`) : [];
  });
  return names.length > 0 ? names : refuse('The list has no names.');
}
