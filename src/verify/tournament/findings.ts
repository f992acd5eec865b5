import { FAULTS } from '../../game/tournament/fault.js';
import type { Message } from '../report/messages.js';
import type { Failure as MatchFailure } from '../report/report.js';

/** In English. The pages have each in Russian too. */
export const FAILURES = {
  ...FAULTS,
  'broken-chain': "Something in the tournament's record was changed, removed or moved.",
  'bad-signature': 'The server did not vouch for this record as it stands here.',
  'unpinned-key': 'The record is signed with a key that you have not pinned.',
  'missing-match': 'The record of this match is missing.',
  'false-record': "The file that should be this match's record is something else.",
  'omitted-match': 'This match was played in the tournament, and the record leaves it out.',
  'other-record': 'This file gives a different account of the tournament.',
  'failed-match': "The match's own record fails its check.",
  'other-match':
    'This is not the match that was announced: it has other players, other terms or another place in the tournament.',
  'other-result': "The result is not the one in the match's own record.",
  'unplayed-result': 'A match that was never played can only be a walkover, or lost by both.',
  'other-walkover': 'The record goes on as if this unplayed match had a different winner.',
  'false-inclusion': 'The extract from the public log does not fit this match.',
} as const;
export type FailureCode = keyof typeof FAILURES;

/** What no file can show, and what was not checked. */
export const ON_WORD = {
  walkover: "On the server's word: who came to the match in time",
  missed: "On the server's word: who came to this appointment",
  lapsed: "On the server's word: that this match had not begun by its deadline",
  tried:
    "On the server's word: that this match had not begun by its deadline, and who had tried to arrange it",
  'named-seeds': "On the organiser's word: that these are the right seeds",
  'rated-seeds': "On the server's word: every player's rating, and so these seeds",
  'not-checked-in': "On the server's word: that these players did not check in",
  left: "On the server's word: that this player withdrew",
  void: "On the server's word: that this match ended with no result, and was announced again",
  'match-in-part': 'Checked only in part; verify its folder alone to see why',
  'not-logged': 'No extract from the public log',
  'other-key':
    'The record is signed with a key that signed none of its matches. Compare it with the keys of the site',
  'later-match': 'This match is newer than the download. Download it again',
  'unread-file': 'In the download, but not needed to check this tournament',
  'packed-receipt':
    'This receipt proves nothing, because it came in the download, where the site could have put it',
  'unused-file': 'Added by you, but not a receipt of any match in this tournament',
} as const;

export interface Remark {
  readonly code: keyof typeof ON_WORD;
  /** A match with its players, names, or a file. */
  readonly subject: string;
}

export interface Failure {
  readonly code: FailureCode;
  readonly text: string;
  readonly subject: string;
  /** In English, or a file's name or a key. */
  readonly detail: string | null;
  /** Where `detail` is words, one of these says the same with a code, to translate. */
  readonly reason?: Message<'phrase'>;
  readonly matchFailure?: MatchFailure | null;
  /** The ids of the keys that have signed the contradiction. With none, anybody may have changed the files. */
  readonly signedBy: readonly string[];
}

export class Failed extends Error {
  readonly failure: Failure;

  constructor(code: FailureCode, subject: string, more: Partial<Failure> = {}) {
    super(FAILURES[code]);
    this.failure = { code, text: this.message, subject, detail: null, signedBy: [], ...more };
  }
}
