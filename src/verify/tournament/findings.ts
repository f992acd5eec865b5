import { FAULTS } from '../../game/tournament/fault.js';
import type { Message } from '../report/messages.js';
import type { Failure as MatchFailure } from '../report/report.js';

/** In English. The pages have each in Russian too. */
export const FAILURES = {
  ...FAULTS,
  'broken-chain': 'The event does not follow from the one before it.',
  'bad-signature': "The server's signature is not over this record.",
  'unpinned-key': 'The record is signed with a key that you have not pinned.',
  'missing-match': 'The record of this match is missing.',
  'false-record': "The file that should be this match's record is something else.",
  'omitted-match': 'This match was played in the tournament, and the record leaves it out.',
  'other-record': 'This file tells another story of the tournament.',
  'failed-match': "The match's own record fails its check.",
  'other-match': 'The match is not the one that was called: its occasion, players or terms differ.',
  'other-result': "The result is not the one in the match's own record.",
  'unplayed-result': 'A match that was never played can only be a walkover, or lost by both.',
  'false-inclusion': 'The proof from the public log does not hold for this match.',
} as const;
export type FailureCode = keyof typeof FAILURES;

/** What no file can show, and what was not checked. */
export const ON_WORD = {
  walkover: "On the server's word: who came to the table in time",
  'not-checked-in': "On the server's word: that these did not check in",
  left: "On the server's word: that this player withdrew",
  void: "On the server's word: that this match ended with no result, and was called again",
  'match-in-part': 'Checked only in part; verify its folder alone to see why',
  'not-logged': 'Without a proof from the public log',
  'other-key':
    'The record is signed with a key that signed none of its matches. Compare it with the keys of the site',
  'later-match': 'This match is newer than the download. Download it again',
  'unread-file': 'In the download, but no evidence of this tournament',
  'packed-receipt':
    'This receipt is no proof, because it lies in the download, where the site could have put it',
  'unused-file': 'Added by you, but no receipt of a match in this tournament',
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
