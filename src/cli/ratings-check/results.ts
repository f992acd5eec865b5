// A rated result is taken from the match's checked history. The site's entry is only compared with that.
import { stringify } from 'safe-stable-stringify';
import type { ResultEntry } from '../../api/ratings.js';
import { resultIn } from '../../game/rating/table.js';
import type { CheckedHistory } from '../../game/record/checked-history.js';
import { makeLeaf } from '../../game/record/public-log/inclusion.js';
import { OperatorError } from '../../platform/operator-error.js';
import type { InputFile, Report } from '../../verify/index.js';
import { verifyMatch } from '../../verify/verify.js';
import { Difference, type Site } from './site.js';

export interface Verified {
  readonly report: Report;
  readonly history: CheckedHistory;
}

/** The entry that a match calls for. Undefined if it changes no rating. */
export function entryFor(
  { events, state: { terms } }: CheckedHistory,
  index: number,
): ResultEntry | undefined {
  const [previous, ending] = events.slice(-2);
  if (!previous || !ending) return undefined;
  const entry = {
    type: 'result',
    match: terms.id,
    number: terms.number,
    index,
    previous: previous.hash,
    ending,
  } as const;
  return resultIn(entry)?.winner ? entry : undefined;
}

/** These files came straight from the site, so whatever is wrong in them is the site's doing. */
export async function verifyServed(named: string, files: readonly InputFile[]): Promise<Verified> {
  const { report, history } = await verifyMatch({ files });
  if (report.failure) throw new Difference(`${named} fails its check: ${report.failure.text}`);
  const gap = report.missing.find(({ code }) => code !== 'receipt' && code !== 'throws');
  if (gap || !history)
    throw new OperatorError(`${named} cannot be checked: ${gap?.text ?? 'It has no record.'}`);
  return { report, history };
}

/** Loadable dice and unsigned acts are not among these, because a rated match with either fails its check. */
function unratable({ events, state }: CheckedHistory): string | undefined {
  const [created] = events;
  if (state.members.white === state.members.black) return 'a member played against themselves';
  const isSigned = created?.type === 'match-created' && created.takesSignatures;
  return isSigned ? undefined : 'its players did not sign every act';
}

/** Holds a published result to the public log and to its match, and gives the entry that the match calls for. */
export async function checkResult(
  site: Site,
  published: ResultEntry,
  named: string,
): Promise<{ entry: ResultEntry; warnings: Report['warnings'] }> {
  const { match, number, index, ending } = published;
  const leaf = (await site.log(index + 1)).leaves[index];
  if (leaf === undefined) throw new Difference(`${named} is not in the public log.`);
  if (leaf !== makeLeaf({ match: number, seq: ending.seq, hash: ending.hash }))
    throw new Difference(`${named} is not the result that the public log has.`);
  const files = await site.filesOf(match);
  if (!Array.isArray(files)) throw new Difference(`${named} has no finished match behind it.`);
  const verified = await verifyServed(named, files);
  const entry = entryFor(verified.history, index);
  if (!entry || stringify(entry) !== stringify(published))
    throw new Difference(`${named} is not the result that the public log has, or not that of its match.`);
  const reason = unratable(verified.history);
  if (reason) throw new Difference(`${named} may not be rated: ${reason}.`);
  return { entry, warnings: verified.report.warnings };
}
