export const wholePoints = (rating: number): string => String(Math.round(rating));

export const signedPoints = (change: number): string =>
  `${change < 0 ? '−' : '+'}${Math.abs(change).toFixed(1)}`;
