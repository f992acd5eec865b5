import type { ChainedEvent } from '../../protocol/index.js';
import type { Failure } from '../../verify/index.js';
import type { Finding } from './protocol.js';
import type { LogRow } from './stored-log.js';

/** What an audit can find in the database beyond what the verifier finds in files. */
const TEXTS = {
  'deleted-match': "The match's own row was deleted, though other rows of it remain.",
  'missing-row': 'A row was deleted.',
  'extra-row': 'A row is stored that the signed events do not account for.',
  'unreadable-row': 'A row is damaged, and cannot be read.',
  'missing-signature': 'A signature that the server made was removed.',
  'row-differs': 'A row differs from the signed events.',
  'changed-since-audit': 'Rows have changed since the match passed an audit.',
  unverifiable: 'The verifier cannot use what is stored.',
} as const;

const LONGEST_VALUE = 500;

const NOUNS: Partial<Record<ChainedEvent['type'], string>> = {
  'match-created': 'the terms',
  committed: 'a commitment',
  'archive-sealed': "the archive's hash",
  'offset-picked': 'an offset',
  ready: 'an agreement to the offsets',
  'offsets-frozen': 'the frozen offsets',
  revealed: 'a share',
  drawn: 'the draw',
  thrown: 'a throw',
  played: 'a move',
  'game-ended': "a game's result",
  'match-ended': "the match's result",
};

/** Text from a damaged row or a player's file, made fit for the database and for a terminal. */
export function printable(text: string): string {
  const cut = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  return cut.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '\ufffd');
}

export type Place = Pick<Finding, 'subject' | 'game' | 'seq'>;

export function tablePlace(subject: string, game: number | null = null): Place {
  return { subject, game, seq: null };
}

export function rowPlace({ position, seq, event, state }: LogRow): Place {
  const game = state?.game || null;
  if (seq === null) return { subject: `entry ${position}, a note`, game, seq };
  if (!event) return { subject: `event ${seq}`, game, seq };
  const owner = 'seat' in event ? ` of ${event.seat}` : '';
  return { subject: `event ${seq}, ${NOUNS[event.type] ?? `"${event.type}"`}${owner}`, game, seq };
}

/** A forged event may carry any number, and only small ones fit a column. */
function storable(number: number | null): number | null {
  return number !== null && Math.abs(number) < 2 ** 31 ? number : null;
}

function makeFinding(code: string, text: string, place: Place, expected: string, actual: string): Finding {
  return {
    code,
    text: printable(text),
    subject: printable(place.subject),
    game: storable(place.game),
    seq: storable(place.seq),
    expected: printable(expected),
    actual: printable(actual),
  };
}

export function finding(code: keyof typeof TEXTS, place: Place, expected: string, actual: string): Finding {
  return makeFinding(code, TEXTS[code], place, expected, actual);
}

const FOREIGN_KEY_ADVICE = 'If the key was once yours, name it in AUDIT_TRUSTED_KEYS.';

function placeOfFailure({ claim, game, seq, line, file }: Failure, rows: readonly LogRow[]): Place {
  if (claim === 'archive') return { subject: `the archive of game ${game}`, game, seq };
  const row = seq === null ? undefined : rows.find((candidate) => candidate.seq === seq);
  const event = row ? rowPlace(row).subject : seq && `event ${seq}`;
  return {
    subject: [line && `line ${line} of ${file}`, event].filter(Boolean).join(', ') || file,
    game,
    seq,
  };
}

/** The verifier's failure, with the event that it points at called by its name. */
export function findingOf(failure: Failure, rows: readonly LogRow[]): Finding {
  const { code, text, detail, expected, actual, file, otherFile } = failure;
  const sources = otherFile && `The expected value is from ${otherFile}, the actual one from ${file}.`;
  const sentences = [text, detail !== text && detail, sources, code === 'foreign-key' && FOREIGN_KEY_ADVICE];
  return makeFinding(
    code,
    sentences.filter(Boolean).join(' '),
    placeOfFailure(failure, rows),
    expected,
    actual,
  );
}
