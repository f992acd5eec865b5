import { parseThrow } from '../dice/index.js';
import { decidingDice } from '../match/index.js';
import { opponentOf, rulesOf, type Seat, type Throw, VARIANTS, type Variant } from '../rules/index.js';
import { type GameLine, parseCallOrResult, parseMove, parseSeat } from './game-line.js';
import { linesOf, parseQuoted, type TextLine } from './text-lines.js';

/** A journal as it was read. A field that it lacks, or that is not what it should be, is undefined. */
export interface Journal {
  /** Where it begins in its text. */
  readonly line: number;
  readonly fingerprint: string | undefined;
  readonly seed: string | undefined;
  readonly text: string | undefined;
  readonly variant: Variant | undefined;
  readonly version: string | undefined;
  readonly entries: readonly GameLine[];
}

const ROLL = /^(\d{1,9})\. (\d:\d)( who starts)?(?:,? (white|black)(?: (.+))?)?$/;
const LOOKS_LIKE_ROLL = /^\d+\. ?\d+:\d/;

/** Turns a journal's rolls into entries, filling in what a journal without moves leaves out. */
class RollReader {
  readonly #variant: Variant;
  #turns = 0;
  #next: Seat = 'white';

  constructor(variant: Variant) {
    this.#variant = variant;
  }

  read(text: string): GameLine[] | undefined {
    const [, n, roll = '', isDraw, who, steps = ''] = ROLL.exec(text) ?? [];
    const [dice, move] = [parseThrow(roll), parseMove(steps)];
    if (!dice || !move) return undefined;
    const turn = (played: Throw): GameLine => {
      const seat = parseSeat(who) ?? this.#next;
      this.#next = opponentOf(seat);
      return { type: 'turn', number: ++this.#turns, seat, dice: played, move };
    };
    if (!isDraw) return [{ ...turn(dice), n: Number(n) }];

    const { white, black } = decidingDice([dice]);
    this.#next = white > black ? 'white' : 'black';
    const opens = who !== undefined || (white !== black && rulesOf(this.#variant).opening === 'draw');
    const draw: GameLine = { type: 'draw', throws: [dice], n: Number(n) };
    return opens ? [draw, turn([Math.max(white, black), Math.min(white, black)])] : [draw];
  }
}

function entriesIn(lines: readonly TextLine[], variant: Variant): GameLine[] {
  const rolls = new RollReader(variant);
  const entries: GameLine[] = [];
  for (const { text, line } of lines) {
    const lower = text.toLowerCase();
    const other = LOOKS_LIKE_ROLL.test(lower)
      ? { type: 'unreadable' as const, text }
      : parseCallOrResult(lower);
    entries.push(...(rolls.read(lower) ?? (other ? [other] : [])).map((entry) => ({ ...entry, line })));
  }
  return entries;
}

function parseJournal(lines: readonly TextLine[]): Journal {
  // Fields stand before the first roll. Further down, "Text:" is somebody's prose.
  const firstRoll = lines.findIndex(({ text }) => LOOKS_LIKE_ROLL.test(text));
  const header = firstRoll < 0 ? lines : lines.slice(0, firstRoll);
  const lineOf = (name: string): TextLine | undefined =>
    header.find(({ text }) => text.toLowerCase().startsWith(`${name}:`));
  const field = (name: string): string | undefined =>
    lineOf(name)
      ?.text.slice(name.length + 1)
      .trim()
      .toLowerCase();
  const hex = (name: string): string | undefined => field(name)?.match(/^[0-9a-f]{64}$/)?.[0];

  const textLine = lineOf('text');
  const namesSeats = lines.some(({ text }) => ROLL.exec(text.toLowerCase())?.[4]);
  // Bare dice are the same in either game.
  const variantName = field('variant') ?? (namesSeats ? undefined : 'backgammon');
  const variant = VARIANTS.find((known) => known === variantName);
  return {
    line: lines[0]?.line ?? 1,
    fingerprint: hex('fingerprint'),
    seed: hex('seed'),
    text: textLine ? parseQuoted(textLine.raw) : '',
    variant,
    version: field('format'),
    entries: variant ? entriesIn(lines, variant) : [],
  };
}

/** Every journal in a text. Each begins at a `Fingerprint:` line, and whatever stands around them is passed over. */
export function parseJournals(text: string): Journal[] {
  const blocks: TextLine[][] = [];
  for (const line of linesOf(text)) {
    if (/^fingerprint:/i.test(line.text)) blocks.push([]);
    blocks.at(-1)?.push(line);
  }
  // Other things have fingerprints too, such as the key in a mail's signature.
  const isJournal = (lines: TextLine[]): boolean =>
    lines.some((line) => /^seed:/i.test(line.text) || ROLL.test(line.text));
  return blocks.filter(isJournal).map(parseJournal);
}
