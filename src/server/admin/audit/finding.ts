import type { Finding } from '../../../api/audit.js';
import type { faultText } from '../../../api/audit-wording/findings.js';
import { isPhraseCode, type Phrase, phrase, printable, say } from '../../../api/audit-wording/phrase.js';
import type { Failure } from '../../../verify/index.js';
import type { LogRow } from './stored-log.js';

export interface Place {
  readonly phrases: readonly Phrase[];
  readonly game: number | null;
  readonly seq: number | null;
}

export function tablePlace(subject: Phrase, game: number | null = null): Place {
  return { phrases: [subject], game, seq: null };
}

export function eventPlace(seq: number, game: number | null = null): Place {
  return { phrases: [phrase('at-event', { seq })], game, seq };
}

export function rowPlace({ position, seq, event, state }: LogRow): Place {
  const game = state?.game || null;
  if (seq === null) return { phrases: [phrase('at-entry', { position }), phrase('a-note')], game, seq };
  if (!event) return eventPlace(seq, game);
  const noun = `a-${event.type}`;
  const what = isPhraseCode(noun) ? noun : `"${event.type}"`;
  const unowned = isPhraseCode(noun) ? phrase(noun) : phrase('verbatim', { text: what });
  const named = 'seat' in event ? phrase('a-seats', { what, seat: String(event.seat) }) : unowned;
  return { phrases: [phrase('at-event', { seq }), named], game, seq };
}

/** A forged event may carry any number, and only small ones fit a column. */
function storable(number: number | null): number | null {
  return number !== null && Math.abs(number) < 2 ** 31 ? number : null;
}

function makeFinding(code: string, text: string, place: Place, expected: string, actual: string): Finding {
  return {
    code,
    text: printable(text),
    subject: say(place.phrases),
    place: place.phrases,
    game: storable(place.game),
    seq: storable(place.seq),
    expected: printable(expected),
    actual: printable(actual),
  };
}

/** `expected` and `actual` quote data and are never translated, so they are empty where there is none to quote. */
export function finding(code: keyof typeof faultText.en, place: Place, expected = '', actual = ''): Finding {
  return makeFinding(code, say({ code }), place, expected, actual);
}

const FOREIGN_KEY_ADVICE = 'If the key was once yours, name it in AUDIT_TRUSTED_KEYS.';

function placeOfFailure({ claim, game, seq, line, file }: Failure, rows: readonly LogRow[]): Place {
  if (claim === 'archive' && game !== null) return { phrases: [phrase('at-archive', { game })], game, seq };
  const row = seq === null ? undefined : rows.find((candidate) => candidate.seq === seq);
  const event = row ? rowPlace(row).phrases : seq ? eventPlace(seq).phrases : [];
  const phrases = line ? [phrase('at-line', { line, file }), ...event] : event;
  return { phrases: phrases.length > 0 ? phrases : [phrase('verbatim', { text: file })], game, seq };
}

/** The verifier's failure, with the event that it points at called by its name. */
export function findingOf(failure: Failure, rows: readonly LogRow[]): Finding {
  const { code, text, detail, expected, actual, file, otherFile } = failure;
  const sources = otherFile && `The expected value is from ${otherFile}, the actual one from ${file}.`;
  const sentences = [text, detail !== text && detail, sources, code === 'foreign-key' && FOREIGN_KEY_ADVICE];
  const found = makeFinding(
    code,
    sentences.filter(Boolean).join(' '),
    placeOfFailure(failure, rows),
    expected,
    actual,
  );
  return { ...found, phrases: failure.phrases };
}
