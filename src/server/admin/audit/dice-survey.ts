import { type DiceSurvey, FALSE_ALARM_CHANCE, type Filter } from '../../../api/audit.js';
import { addCounts, amongMany, diceStatistics, NO_DICE } from '../../../game/stats/index.js';
import type { Auditor } from './auditor.js';
import { type DiceSums, SUSPECTS_LISTED, sumAllDice, sumDice } from './store/dice.js';
import { nameTestOf } from './store/names.js';

const BATCH_SIZE = 200;

function addSums(a: DiceSums, b: DiceSums): DiceSums {
  const suspects = [...a.suspects, ...b.suspects].sort((one, other) => one.pValue - other.pValue);
  return {
    matches: a.matches + b.matches,
    uploads: a.uploads + b.uploads,
    counts: addCounts(a.counts, b.counts),
    suspects: suspects.slice(0, SUSPECTS_LISTED),
  };
}

async function sumSelected(
  { query, search }: Auditor,
  filter: Filter,
  signal: AbortSignal,
): Promise<DiceSums> {
  const isNamed = filter.player === undefined ? undefined : await nameTestOf(query, filter.player);
  let sums: DiceSums = { matches: 0, uploads: 0, counts: NO_DICE, suspects: [] };
  for await (const batch of search.batches(filter, BATCH_SIZE)) {
    signal.throwIfAborted();
    sums = addSums(sums, await sumDice(query, batch, isNamed));
  }
  return sums;
}

/** Audits leave tallies only of finished matches, so nothing here can tell of a running one. */
export async function surveyDice(auditor: Auditor, filter: Filter, signal: AbortSignal): Promise<DiceSurvey> {
  const isWholeSite = Object.keys(filter).length === 0;
  const sums = await (isWholeSite ? sumAllDice(auditor.query) : sumSelected(auditor, filter, signal));
  return {
    matches: sums.matches,
    statistics: diceStatistics(sums.counts),
    uploadsTested: sums.uploads,
    improbable: sums.suspects
      .map((suspect) => ({ ...suspect, adjustedPValue: amongMany(suspect.pValue, sums.uploads) }))
      .filter(({ adjustedPValue }) => adjustedPValue <= FALSE_ALARM_CHANCE),
  };
}
