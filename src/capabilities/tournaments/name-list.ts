import { parse } from 'csv-parse/sync';
import { describeIssue, nameSchema, RefusedError } from '../../protocol/index.js';

const NAME_HEADING = /^(names?|full name|players?|nick(name)?|имя|фио|ник|игроки?|участники?)$/i;
const PART_HEADING = /^((first|last|given|family) ?name|surname|фамилия)$/i;
const TOTAL = /^(total|итого|всего):?$/i;
/** What a chat puts around a pasted table. */
const FENCE = /^```.*$/gm;

function isHeading(cell: string): boolean {
  return [NAME_HEADING, PART_HEADING].some((heading) => heading.test(cell.replaceAll('"', '').trim()));
}

function refuse(message: string): never {
  throw new RefusedError({ code: 'malformed', message });
}

/** A spreadsheet copies with tabs. Its CSV has semicolons or commas, but a name may have a comma too. */
function rowsIn(text: string): string[][] {
  const hasHeading = (mark: string): boolean =>
    text.split(/[\r\n]/).some((line) => line.includes(mark) && line.split(mark).some(isHeading));
  const delimiter =
    ['\t', ';', ','].find(hasHeading) ?? ['\t', ';'].find((mark) => text.includes(mark)) ?? '\t';
  try {
    const rows: string[][] = parse(text, {
      delimiter,
      bom: true,
      relax_column_count: true,
      relax_quotes: true,
      record_delimiter: ['\r\n', '\n', '\r'],
    });
    return rows
      .map((row) => row.map((cell) => cell.replace(/\s+/g, ' ').trim()))
      .filter((row) => row.some(Boolean));
  } catch (error) {
    return refuse(`The list cannot be read: ${error instanceof Error ? error.message : error}`);
  }
}

/** A title fills fewer cells than the headings under it. */
function isBelowTitle(row: readonly string[], above: readonly string[][]): boolean {
  return above.every((title) => title.filter(Boolean).length < row.filter(Boolean).length);
}

/** The names in cells copied from a spreadsheet, or typed one to a line. */
export function parseNameList(text: string): string[] {
  const all = rowsIn(text.replace(FENCE, ''));
  // A title may stand above the headings, but a lone "Nick" further down is a player.
  const top = all.findIndex(
    (row, index) => row.some(isHeading) && (index === 0 || isBelowTitle(row, all.slice(0, index))),
  );
  const rows = all.slice(Math.max(0, top));
  const [first = []] = rows;
  const headed = (heading: RegExp): number[] =>
    first.flatMap((cell, column) => (heading.test(cell) ? column : []));
  const [whole, parts] = [headed(NAME_HEADING), headed(PART_HEADING)];
  const named =
    parts.length > 0 ? [...whole.slice(0, 1), ...parts].sort((one, other) => one - other) : whole.slice(0, 1);
  const width = Math.max(0, ...rows.map((row) => row.length));
  const isWordy = (column: number): boolean => rows.some((row) => /\p{L}/u.test(row[column] ?? ''));
  const columns =
    named.length > 0 ? named : Array.from({ length: width }, (_, column) => column).filter(isWordy);
  if (named.length === 0 && columns.length > 1)
    refuse('The list has several columns of text. Copy the names alone, or head their column "Name".');
  const names = rows
    .slice(named.length > 0 ? 1 : 0)
    .map((row) =>
      columns
        .map((column) => row[column] ?? '')
        .join(' ')
        .trim(),
    )
    .filter((name) => name && !TOTAL.test(name));
  if (names.length === 0) refuse('The list has no names.');
  return names.map((name) => {
    const { data, error } = nameSchema.safeParse(name);
    return error ? refuse(`The name "${name.slice(0, 60)}" will not do: ${describeIssue(error)}.`) : data;
  });
}
