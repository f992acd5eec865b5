/** What `npm run bench:strength -- agreement` measured for the weights that are shipped, rounded down. */
export const AGREEMENT = { matches: 41, seen: 0.96, confirmed: 0.97, luck: 0.98 } as const;
