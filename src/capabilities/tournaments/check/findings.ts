import { FAULTS } from '../rules/fault.js';

/** In English. The pages have each in Russian too. */
export const FAILURES = {
  ...FAULTS,
  'broken-chain': 'The event does not follow from the one before it.',
  'bad-signature': "The server's signature is not over this record.",
  'unpinned-key': 'The record is signed with a key that you have not pinned.',
  'missing-match': 'The record of this match is missing.',
  'failed-match': "The match's own record fails its check.",
  'other-match': 'The match is not the one that was called: its occasion, players or terms differ.',
  'other-result': "The result is not the one in the match's own record.",
  'unplayed-result': 'A match that was never played can only be a walkover, or lost by both.',
  'false-inclusion': 'The proof from the public log does not hold for this match.',
} as const;
export type FailureCode = keyof typeof FAILURES;

/** What no file can show. */
export const ON_WORD = {
  walkover: "On the server's word: who came to the table in time",
  'not-checked-in': "On the server's word: that these did not check in",
  left: "On the server's word: that this player withdrew",
  void: "On the server's word: that this match ended with no result, and was called again",
  'match-in-part': 'Checked only in part; verify its folder alone to see why',
  'not-logged': 'Without a proof from the public log',
} as const;

export interface Remark {
  readonly code: keyof typeof ON_WORD;
  /** A match with its players, or names. */
  readonly subject: string;
}

export class Failed extends Error {
  readonly code: FailureCode;
  readonly detail: string | null;

  constructor(code: FailureCode, detail: string | null = null) {
    super(FAILURES[code]);
    this.code = code;
    this.detail = detail;
  }
}
