import { parseThrow } from '../game/dice/index.js';
import { decidingDice, type Score } from '../game/match/index.js';
import { opponentOf, rulesOf, type Seat, type Throw, VARIANTS, type Variant } from '../game/rules/index.js';
import { type GameLine, parseCallOrResult, parseMove, parseSeat } from './game-line.js';
import { type ParseWarning, ParseWarnings } from './parse-warnings.js';
import { parseQuoted, plain } from './quoting.js';
import type { Token } from './tokenize.js';

/** Where a game stood in its match. */
export interface Stake {
  readonly score: Score;
  readonly withCube: boolean;
}

/** A journal as it was read. A field that it lacks, or that is not what it should be, is undefined. */
export interface Journal {
  /** Where it begins in its text. */
  readonly line: number;
  readonly fingerprint: string | undefined;
  readonly seed: string | undefined;
  readonly text: string | undefined;
  readonly variant: Variant | undefined;
  readonly version: string | undefined;
  readonly stake: Stake | undefined;
  readonly entries: readonly GameLine[];
  /** Where its `Text` stands, or else it begins. */
  readonly textLine: number;
  readonly warnings: readonly ParseWarning[];
}

const ROLL = /^(?:(\d+)[.)] ?)?(\d:\d)( who starts)?(?:,? (white|black)(?: (.+))?)?$/;

const STAKE = /^(\d+) points, score (\d+)-(\d+)(.*)$/;

function stakeIn(text = ''): Stake | undefined {
  const [, length, white, black, cube] = STAKE.exec(text) ?? [];
  if (cube === undefined) return undefined;
  const points = { white: Number(white), black: Number(black) };
  return {
    score: { length: Number(length), points, crawford: cube.includes('crawford') },
    withCube: !cube.includes('no cube'),
  };
}

function nameOf({ form, text }: Token): string | undefined {
  return form === 'field' ? text.split(':')[0] : undefined;
}

function hashIn(field: Token | undefined): string | undefined {
  return field?.text.split(':')[1]?.replaceAll(' ', '') || undefined;
}

/** Turns a journal's rolls into entries, filling in what a journal without moves leaves out. */
class RollReader {
  /** The number of the latest roll. */
  n = 0;
  readonly #variant: Variant;
  turns = 0;
  #next: Seat = 'white';

  constructor(variant: Variant) {
    this.#variant = variant;
  }

  read(text: string): GameLine[] {
    const [, stated = this.n + 1, roll = '', isDraw, who, steps = ''] = ROLL.exec(text) ?? [];
    const [n, dice, move] = [Number(stated), parseThrow(roll), parseMove(steps)];
    this.n = n;
    if (!dice || !move) return [{ type: 'unreadable', text, n }];
    const turn = (played: Throw): GameLine => {
      const seat = parseSeat(who) ?? this.#next;
      this.#next = opponentOf(seat);
      return { type: 'turn', number: ++this.turns, seat, dice: played, move };
    };
    if (!isDraw) return [{ ...turn(dice), n }];

    const { white, black } = decidingDice([dice]);
    this.#next = white > black ? 'white' : 'black';
    const opens = who !== undefined || (white !== black && rulesOf(this.#variant).opening === 'draw');
    const draw: GameLine = { type: 'draw', throws: [dice], n };
    return opens ? [draw, turn([Math.max(white, black), Math.min(white, black)])] : [draw];
  }
}

function fieldsIn(header: readonly Token[], warnings: ParseWarnings): Map<string, Token> {
  const fields = new Map<string, Token>();
  for (const token of header) {
    const name = nameOf(token);
    const first = name && (fields.get(name) ?? token);
    if (first) fields.set(name, first);
    if (first && first.raw === token.raw) warnings.read(token);
    else warnings.passOver(token, Boolean(first));
  }
  return fields;
}

function entriesIn(body: readonly Token[], variant: Variant, warnings: ParseWarnings): GameLine[] {
  const rolls = new RollReader(variant);
  const entries: GameLine[] = [];
  let hasNumbers = false;
  for (const token of body) {
    const { form, text, raw, line } = token;
    const stated = form === 'roll' ? Number(ROLL.exec(text)?.[1]) : Number.NaN;
    // A journal ends at its result. What follows is not its own, unless it is the next roll.
    if (entries.at(-1)?.type === 'result' && stated !== rolls.n + 1) continue;
    hasNumbers ||= !Number.isNaN(stated);
    if (stated <= rolls.n) warnings.repeated(token);
    if (stated > rolls.n + 1) warnings.gap(token);
    // Among numbered rolls, one without a number is somebody's remark.
    if (form === 'roll' && hasNumbers !== Number.isNaN(stated)) {
      warnings.read(token);
      entries.push(...rolls.read(text).map((entry) => ({ ...entry, line })));
    } else if (form === 'call' || form === 'result') {
      const entry = parseCallOrResult(text);
      if (entry?.type === 'result' && entry.turns > rolls.turns) warnings.gap(token, hasNumbers);
      warnings.read(token, entry !== undefined || form === 'call');
      entries.push({ ...(entry ?? { type: 'unreadable', text: plain(raw) }), line });
    } else {
      warnings.passOver(token);
    }
  }
  return entries;
}

function parseJournal(tokens: readonly Token[]): Journal {
  // Fields stand before the first roll. Further down, "Text:" is somebody's prose.
  const found = tokens.findIndex(({ form }) => form === 'roll' || form === 'result');
  const start = found < 0 ? tokens.length : found;
  const warnings = new ParseWarnings();
  const fields = fieldsIn(tokens.slice(0, start), warnings);
  const word = (name: string): string | undefined =>
    fields
      .get(name)
      ?.text.slice(name.length + 1)
      .trim();

  const namesSeats = tokens.some(({ form, text }) => form === 'roll' && ROLL.exec(text)?.[4]);
  // Bare dice are the same in either game.
  const variantName = word('variant') ?? (namesSeats ? undefined : 'backgammon');
  const variant = VARIANTS.find((known) => known === variantName);
  const entries = variant ? entriesIn(tokens.slice(start), variant, warnings) : [];
  const [line, text] = [tokens[0]?.line ?? 1, fields.get('text')];
  return {
    line,
    fingerprint: hashIn(fields.get('fingerprint')),
    seed: hashIn(fields.get('seed')),
    text: text ? parseQuoted(text.raw) : '',
    textLine: text?.line ?? line,
    variant,
    version: word('format'),
    stake: stakeIn(word('match')),
    entries,
    warnings: warnings.close(entries.at(-1), fields.has('format')),
  };
}

/** Other things have fingerprints and seeds too, such as the key in a mail's signature. */
function isJournal(tokens: readonly Token[]): boolean {
  const has = (name: string): boolean => tokens.some((token) => nameOf(token) === name);
  return tokens.some(({ form }) => form === 'roll') || (has('fingerprint') && has('seed'));
}

/** Every journal in a text. Each begins at `Fingerprint:`, and whatever stands around them is passed over. */
export function parseJournals(tokens: readonly Token[]): Journal[] {
  const blocks: Token[][] = [];
  let seed: string | undefined;
  let hasRolls = false;
  for (const token of tokens) {
    const name = nameOf(token);
    const stated = name === 'seed' ? hashIn(token) : undefined;
    // A journal whose first line is lost must not go unnoticed.
    const isSecond: boolean = seed !== undefined && (seed !== stated || hasRolls);
    const isHeadless: boolean = stated !== undefined && (blocks.length === 0 || isSecond);
    if (name === 'fingerprint' || isHeadless) blocks.push([]);
    hasRolls = name !== 'fingerprint' && !isHeadless && (hasRolls || token.form === 'roll');
    seed = name === 'fingerprint' ? undefined : (stated ?? seed);
    blocks.at(-1)?.push(token);
  }
  return blocks.filter(isJournal).map(parseJournal);
}
