/** Names and reasons are other people's text: a terminal must show them, not obey them. Valid JSON stays valid. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printJson(value: unknown): void {
  console.log(printable(JSON.stringify(value)));
}

export type Cell = string | number;

export function table(rows: readonly (readonly Cell[])[], indent = ''): string[] {
  const widths = rows[0]?.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, `${row[column]}`.length), 0),
  );
  return rows.map((row) =>
    `${indent}${row.map((cell, column) => `${cell}`.padEnd(widths?.[column] ?? 0)).join('  ')}`.trimEnd(),
  );
}
