/** What a match's first event says, and its players then sign: which call of which tournament it answers. */
export function makeOccasion(tournament: string, call: number): string {
  return `tournament:${tournament}:${call}`;
}

export function tournamentOf(occasion: string | undefined): string | undefined {
  return /^tournament:([\w-]+):/.exec(occasion ?? '')?.[1];
}
