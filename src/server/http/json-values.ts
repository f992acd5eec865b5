/** Checking costs by the value and not by the byte, so a list of empty objects is refused before it is checked. */
export function holdsMoreValues(json: unknown, most: number): boolean {
  const values = [json];
  for (const value of values) {
    const inner = typeof value === 'object' && value !== null ? Object.values(value) : [];
    if (values.length + inner.length > most) return true;
    values.push(...inner);
  }
  return false;
}
