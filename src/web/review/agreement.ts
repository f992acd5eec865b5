/** What `npm run bench:strength -- agreement` measured for the weights that are shipped, rounded down. */
export const AGREEMENT = { matches: 10, seen: 1, confirmed: 0.95, luck: 0.98 } as const;
