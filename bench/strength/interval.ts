const Z_95 = 1.96;

/** Wilson's 95% confidence interval for a share of wins. */
export function winInterval(wins: number, played: number): readonly [low: number, high: number] {
  const widened = played + Z_95 ** 2;
  const centre = (wins + Z_95 ** 2 / 2) / widened;
  const margin = (Z_95 * Math.sqrt((wins * (played - wins)) / played + Z_95 ** 2 / 4)) / widened;
  return [centre - margin, centre + margin];
}
