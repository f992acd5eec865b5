/** Every text is quoted: a spreadsheet that splits at semicolons must not find a formula after one. */
export const SPREADSHEET_CSV = {
  escape_formulas: true,
  quoted_string: true,
  record_delimiter: 'windows',
} as const;
