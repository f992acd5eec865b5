const AT_ONCE = 1000;

/** Goes through a table of any size, a page of rows after the last key at a time. */
export async function forEachRow<Row>(
  page: (after: string, take: number) => Promise<Row[]>,
  keyOf: (row: Row) => string,
  act: (row: Row) => Promise<unknown>,
): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows = await page(after, AT_ONCE);
    for (const row of rows) await act(row);
    const last = rows.at(-1);
    after = last && keyOf(last);
  }
}
