import type { MatchSummary } from '../../../game/protocol/index.js';
import type { Archive, Ending, Entry, Game, Match, Sequence } from '../../db/generated/client.js';

export type { Match as MatchRow } from '../../db/generated/client.js';

/** Looks at an unfinished match, no later than its next timer. It may come earlier, so that most moves need not move it. */
export const MATCH_JOB = 'match';

export type EntryRow = Omit<Entry, 'match'>;

/** The columns of a match's row that change as it goes on. */
export type Progress = Pick<
  Match,
  | 'blackName'
  | 'blackBot'
  | 'blackMember'
  | 'blackTokenHash'
  | 'whiteScore'
  | 'blackScore'
  | 'winner'
  | 'endReason'
  | 'endedAt'
> & { readonly state: MatchSummary['state'] };

/** All that one command adds to one match. It is stored whole or not at all. */
export interface Change {
  readonly match: number;
  readonly entries: readonly EntryRow[];
  /** The match's row, when it is new or its progress has changed. */
  readonly row?: Match | undefined;
  readonly game?: Omit<Game, 'match'> | undefined;
  readonly sequence?: Omit<Sequence, 'match'> | undefined;
  readonly archive?: Omit<Archive, 'match'> | undefined;
  /** When the match must next be looked at, if the stored time will no longer do. */
  readonly dueAt?: number | undefined;
  readonly ending?: Pick<Ending, 'seq' | 'hash' | 'kind'> | undefined;
}
