import type { RouteContext } from '../../server/routes/context.js';
import { addCounts, amongMany, type DiceStatistics, diceStatistics, NO_DICE } from '../../stats/index.js';
import { type DiceSurvey, FALSE_ALARM_CHANCE, type Filter } from './protocol.js';
import { type DiceSums, sumDice } from './store/results.js';
import { MatchSearch } from './store/search.js';

const BATCH_SIZE = 400;
const LISTED = 100;

function addSums(a: DiceSums, b: DiceSums): DiceSums {
  return {
    matches: a.matches + b.matches,
    uploads: a.uploads + b.uploads,
    counts: addCounts(a.counts, b.counts),
    suspects: [...a.suspects, ...b.suspects].sort((one, other) => one.pValue - other.pValue).slice(0, LISTED),
  };
}

/** Audits leave tallies only of finished matches, so nothing here can tell of a running one. */
export async function surveyDice(
  { database: { prisma }, stopping }: RouteContext,
  filter: Filter,
): Promise<DiceSurvey<DiceStatistics>> {
  let sums: DiceSums = { matches: 0, uploads: 0, counts: NO_DICE, suspects: [] };
  for await (const batch of new MatchSearch(prisma).batches(filter, BATCH_SIZE)) {
    stopping.throwIfAborted();
    sums = addSums(sums, await sumDice(prisma, batch, filter.player));
  }
  return {
    matches: sums.matches,
    statistics: diceStatistics(sums.counts),
    uploadsTested: sums.uploads,
    improbable: sums.suspects
      .map((suspect) => ({ ...suspect, adjustedPValue: amongMany(suspect.pValue, sums.uploads) }))
      .filter(({ adjustedPValue }) => adjustedPValue <= FALSE_ALARM_CHANCE),
  };
}
