// Checks a tournament's download without any server.

import { RECORD_FILE } from '../../api/tournaments.js';
import type { Act, Standing } from '../../game/tournament/events.js';
import { fixturesOf } from '../../game/tournament/schedule.js';
import { standingsOf } from '../../game/tournament/standings.js';
import type { InputFile, Message, Verdict } from '../index.js';
import { parsePin } from '../verify.js';
import { type CheckedMatch, MatchChecker } from './check-match.js';
import { CheckedRecord } from './checked-record.js';
import { type Download, readJson } from './download.js';
import { Failed, type Failure, type Remark } from './findings.js';
import { sortFiles } from './sort-files.js';

export interface TournamentReport {
  readonly version: 1;
  readonly kind: 'tournament';
  /** `proved` needs an added receipt of every match, and still leaves `acts` and `remarks` on somebody's word. */
  readonly verdict: Verdict;
  readonly name: string;
  readonly failure: Failure | null;
  /** The entrants' names, by number from 1. */
  readonly names: readonly string[];
  readonly isFinished: boolean;
  /** True for a record of version 1, whose matches do not name the draw. */
  readonly isDrawUnbound: boolean;
  readonly matches: number;
  /** How many of them an added receipt proves. */
  readonly proved: number;
  /** The receipts that the user has added, each with its match. */
  readonly receipts: readonly { readonly subject: string; readonly file: string }[];
  /** What each match warns of when it is verified alone, and what the dice cannot prove. */
  readonly warnings: readonly (Message<'warning'> & { readonly subject: string })[];
  readonly limits: Message<'limits'> | null;
  readonly standings: readonly (Pick<Standing, 'place' | 'division' | 'moves'> & { readonly name: string })[];
  readonly acts: readonly Act[];
  readonly remarks: readonly Remark[];
  /** The ids of the keys that signed, and the keys of the public logs. */
  readonly keys: readonly string[];
  readonly logKeys: readonly string[];
}

export interface CheckOptions {
  /** The players' own. One that lies in the download is no proof, since the site could have made it. */
  readonly receipts?: readonly InputFile[] | undefined;
  readonly pinnedKeys?: readonly string[] | undefined;
  onProgress?(share: number): void;
}

interface Findings {
  readonly matches: (CheckedMatch & { readonly subject: string })[];
  readonly remarks: Remark[];
  failure: Failure | null;
}

/** What is left unchecked, and so stands in the way of `proved`. */
const GAPS: readonly Remark['code'][] = ['not-logged', 'later-match', 'unread-file'];

/** The matches before a failure of the record are checked first: a false result is the cause of a wrong pairing. */
async function checkFiles(
  record: CheckedRecord,
  download: Download,
  { receipts = [], pinnedKeys = [], onProgress }: CheckOptions,
): Promise<Findings> {
  const found: Findings = { matches: [], remarks: [...record.remarks], failure: null };
  const checker = new MatchChecker(record, download, pinnedKeys);
  try {
    const { matches, remarks } = await sortFiles(record, download, receipts);
    for (const claimed of record.results) {
      const { subject } = claimed;
      const match = await checker.checkListed(claimed, matches.get(claimed.match));
      if (!match.isWhole) found.remarks.push({ code: 'match-in-part', subject });
      if (!match.logKey) found.remarks.push({ code: 'not-logged', subject });
      for (const file of match.unread) found.remarks.push({ code: 'unread-file', subject: file });
      found.matches.push({ ...match, subject });
      onProgress?.(found.matches.length / record.results.length);
    }
    if (record.failure) throw record.failure;
    for (const { match } of record.results) matches.delete(match);
    for (const files of matches.values()) found.remarks.push(await checker.checkUnlisted(files));
    return { ...found, remarks: [...found.remarks, ...remarks] };
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    return { ...found, failure: error.failure };
  }
}

/** Rejects with an `InputError` when the files allow no verdict. */
export async function checkTournament(
  download: Download,
  options: CheckOptions = {},
): Promise<TournamentReport> {
  const pins = (options.pinnedKeys ?? []).map(parsePin);
  const record = new CheckedRecord(await readJson(download, RECORD_FILE), pins);
  const { matches, remarks, failure } = await checkFiles(record, download, options);
  const { state, signedBy } = record;
  const matchKeys = matches.flatMap(({ keys }) => keys);
  for (const key of signedBy)
    if (pins.length === 0 && matches.length > 0 && !matchKeys.includes(key))
      remarks.push({ code: 'other-key', subject: key });

  const names = state.entrants.map(({ name }) => name);
  const proved = matches.filter(({ isProved }) => isProved).length;
  const isFinished = !failure && state.stage === 'finished';
  const isProved =
    proved > 0 && proved === record.results.length && !remarks.some(({ code }) => GAPS.includes(code));
  const standings = isFinished ? standingsOf(state, fixturesOf(state)) : [];
  return {
    version: 1,
    kind: 'tournament',
    verdict: failure ? 'failed' : isProved && isFinished ? 'proved' : 'consistent',
    name: state.terms.name,
    failure,
    names,
    isFinished,
    isDrawUnbound: state.drawn !== undefined && state.drawn.seed === undefined,
    matches: matches.length,
    proved,
    receipts: matches.flatMap(({ subject, receipts }) => receipts.map((file) => ({ subject, file }))),
    warnings: matches.flatMap(({ subject, warnings }) =>
      warnings.map((warning) => ({ ...warning, subject })),
    ),
    limits: matches[0]?.limits ?? null,
    standings: standings.map(({ place, entrant, division, moves }) => ({
      place,
      name: names[entrant - 1] ?? '',
      ...(division && { division }),
      ...(moves && { moves }),
    })),
    acts: state.acts,
    remarks,
    keys: [...new Set([...matchKeys, ...signedBy])],
    logKeys: [...new Set(matches.flatMap(({ logKey }) => logKey ?? []))],
  };
}
