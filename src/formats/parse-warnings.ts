import type { GameLine } from './game-line.js';
import { lineBreaksIn, type Token } from './tokenize.js';

/** A sign that a copy of a log or journal is not as it was written. */
export interface ParseWarning {
  readonly cause: 'unread' | 'wrapped' | 'repeated' | 'gap' | 'cut';
  readonly line: number;
  readonly text: string;
  /** The first line that may have been misread for it. */
  readonly from: number;
  /** Whether a throw may have gone unread. If not, a throw that was read is the one that was written. */
  readonly hidesDice: boolean;
}

/** What is left of a roll that could not be read. A time of day has more digits. */
const REMAINS_OF_ROLL = /(?<!\d)\d[\s=]*[:∶：][\s=]*\d(?!\d)|who starts|(?:white|black)\s+\d|\d\.\s+\d/i;
const LONGEST_QUOTE = 80;

/** Whether the end of its move may be missing: a step, or the second digit of a point. */
function mayGoOn(entry: GameLine | undefined): boolean {
  if (entry?.type !== 'turn' || entry.move === 'unplayed') return false;
  if (entry.move === 'unstated') return true;
  const steps = entry.dice[0] === entry.dice[1] ? 4 : 2;
  return entry.move.length < steps || [1, 2].includes(entry.move.at(-1)?.[1] ?? 0);
}

/** Follows the reading of one log or journal, and notes where it is unsure. */
export class ParseWarnings {
  readonly #noted: ParseWarning[] = [];
  #last: Token | undefined;
  #lastRollAt = 0;
  readonly #seen = new Set<string>();

  /** For a statement that is understood, or with `isRegular` false, understood only in part. */
  read(token: Token, isRegular = true): void {
    const { form, raw, text, line } = token;
    if (form === 'game') this.#seen.clear();
    const mayRecur = (form === 'call' || form === 'draw') && text !== this.#last?.text;
    if (this.#seen.has(text) && !mayRecur) this.repeated(token);
    if (!isRegular) this.#note('unread', token, line);
    else if (raw.includes('\n')) this.#note('wrapped', token, line);
    this.#seen.add(text);
    this.#last = token;
    if (form === 'turn' || form === 'roll') this.#lastRollAt = line;
  }

  passOver({ raw, line }: Token, hidesDice = false): void {
    const remains = raw.search(REMAINS_OF_ROLL);
    const down = lineBreaksIn(raw.slice(0, Math.max(remains, 0)));
    const culprit = { line: line + down, raw: raw.split('\n')[down] ?? '' };
    this.#note('unread', culprit, this.#last?.line ?? 0, hidesDice || remains >= 0);
  }

  /** Parts of a copy overlap, or a program has numbered its lines anew. */
  repeated(token: Token): void {
    this.#note('repeated', token, Math.min(this.#lastRollAt + 1, token.line));
  }

  /** Its number shows that rolls before it are lost: just before, or anywhere if they have no numbers. */
  gap(token: Token, hasNumbers = true): void {
    if (hasNumbers && this.#noted.some(({ cause }) => cause === 'gap')) return;
    this.#note('gap', token, hasNumbers ? Math.min(this.#lastRollAt + 1, token.line) : 0, !hasNumbers);
  }

  /** All of them, for a copy whose last entry is this one. One with a format version must end in a result. */
  close(last: GameLine | undefined, hasVersion: boolean): ParseWarning[] {
    const isCut = hasVersion ? last?.type !== 'result' : mayGoOn(last);
    if (isCut && this.#last) this.#note('cut', this.#last, this.#last.line);
    return this.#noted;
  }

  #note(
    cause: ParseWarning['cause'],
    { line, raw }: Pick<Token, 'line' | 'raw'>,
    from: number,
    hidesDice = false,
  ): void {
    this.#noted.push({
      cause,
      line,
      text: raw.slice(0, LONGEST_QUOTE).replace(/\s+/g, ' '),
      from,
      hidesDice,
    });
  }
}
