const Z_95 = 1.96;

/** Wilson's 95% confidence interval for a share of wins. */
export function winInterval(wins: number, played: number): readonly [low: number, high: number] {
  const widened = played + Z_95 ** 2;
  const centre = (wins + Z_95 ** 2 / 2) / widened;
  const margin = (Z_95 * Math.sqrt((wins * (played - wins)) / played + Z_95 ** 2 / 4)) / widened;
  return [centre - margin, centre + margin];
}

/** The mean of many independent values, and half the width of its 95% confidence interval. */
export function meanOf(values: readonly number[]): { mean: number; margin: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return { mean, margin: Z_95 * Math.sqrt(variance / values.length) };
}
