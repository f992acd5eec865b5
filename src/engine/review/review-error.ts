import { translate } from '../../platform/translate.js';
import { inEnglish, type Message, type Wording } from '../../verify/report/messages.js';

const MESSAGES = {
  'no-match':
    'it holds no match. Give a .mat, .txt or .sgf match, a match record, a receipt, a log or a journal',
  'xg-file':
    "it is in eXtreme Gammon's own format, which is not read. Export the match from there as text, and give that file",
  'several-matches': 'a second match begins here. Give one match at a time',
  'too-large': 'it is over the limit of {detail}',
  malformed: 'it cannot be read: {detail}',
  'unreadable-line': 'this cannot be read: {detail}',
  'illegal-move': 'the rules do not allow {detail}',
  'ambiguous-move': '{detail} does not say which checker it hits on the way',
  'missing-move': 'the play of {detail} is not written down',
  'unknown-winner': 'the columns are lost, so it is not clear who wins',
  'unknown-rule': 'it uses a rule that Fairgammon lacks: {detail}',
} as const;

export type ReviewErrorCode = keyof typeof MESSAGES;

/** Both count from 1. */
export interface Place {
  readonly game?: number | undefined;
  readonly line?: number | undefined;
}

/** The file cannot be reviewed. The message names the cause, and the game and the line where there are any. */
export class ReviewError extends Error {
  override readonly name = 'ReviewError';

  readonly detail: string;
  /** `detail` with a code, to translate. Undefined where it quotes the file. */
  readonly phrase: Message<'phrase'> | undefined;

  constructor(
    readonly code: ReviewErrorCode,
    wording: Wording = '',
    readonly place: Place = {},
  ) {
    const detail = inEnglish(wording);
    const where = [place.game && `game ${place.game}`, place.line && `line ${place.line}`].filter(Boolean);
    const cause = translate({ en: MESSAGES }, { code, values: { detail } });
    super(where.length > 0 ? `${where.join(', ')}: ${cause}.` : `${cause}.`);
    this.detail = detail;
    this.phrase = typeof wording === 'string' ? undefined : wording;
  }
}
