import { ONLINE_SCHEMES, parseThrow } from '../game/dice/index.js';
import { END_REASONS } from '../game/protocol/index.js';
import { VARIANTS } from '../game/rules/index.js';
import { type GameLine, parseCallOrResult, parseMove, parseSeat } from './game-line.js';
import { LOG_TAGS, type LogGame, type LogTag, type MatchLog, WORDED_TAGS } from './match-log.js';
import { ParseWarnings } from './parse-warnings.js';
import { parseQuoted, plain } from './quoting.js';
import type { Token } from './tokenize.js';

type OpenGame = LogGame & { readonly entries: GameLine[] };

const oneOf = (...choices: readonly string[]): RegExp => new RegExp(`^(?:${choices.join('|')})$`);
const RESULT = oneOf(
  `\\d+-\\d+, (?:unfinished|(?:white wins|black wins|no winner), (?:${END_REASONS.join('|')}))`,
);
const TAG_FORMS: Partial<Record<LogTag, RegExp>> = {
  Variant: oneOf(...VARIANTS),
  Dice: oneOf(...ONLINE_SCHEMES),
  Length: /^\d+$/,
  Cube: oneOf('on', 'off'),
  Games: /^\d+$/,
  Result: RESULT,
};
const GAME_TAG_FORM = /^\[game \d+ "id: \d+\.(?: start dice: white\(\d+\) black\(\d+\))?"\]$/;

function parseDraw(text: string): GameLine | undefined {
  const [, white = '', black = ''] = /^who starts: white (\S+) black (\S+)$/.exec(text) ?? [];
  const written = white.includes(':') ? [white, black] : [`${white}:${black}`];
  const throws = written.map(parseThrow);
  return throws.every((dice) => dice !== undefined) ? { type: 'draw', throws } : undefined;
}

function parseTurn(text: string, due: number): GameLine | undefined {
  const [, number = due, who, roll = '', steps = ''] =
    /^(?:(\d+)[.)] ?)?(\w+) (\S+)(?: (.+))?$/.exec(text) ?? [];
  const [seat, dice, move] = [parseSeat(who), parseThrow(roll), parseMove(steps)];
  return seat && dice && move && { type: 'turn', number: Number(number), seat, dice, move };
}

function parseShare(text: string): GameLine | undefined {
  const [, n, who, ...share] = text.split(' ');
  const seat = parseSeat(who);
  return seat && { type: 'share', n: Number(n), seat, share: share.join('') };
}

function parseKey(text: string): GameLine | undefined {
  const [word, who, ...rest] = text.split(' ');
  const seat = parseSeat(who);
  if (word === 'key') return seat && { type: 'key', seat, key: rest.join('') };
  return seat && rest.every(parseThrow) ? { type: 'opened', seat, throws: rest.join(' ') } : undefined;
}

function parseEntry({ form, text }: Token, dueTurn: number): GameLine | undefined {
  if (form === 'turn') return parseTurn(text, dueTurn);
  if (form === 'key' || form === 'opened') return parseKey(text);
  if (form === 'share') return parseShare(text);
  return form === 'draw' ? parseDraw(text) : parseCallOrResult(text);
}

function parseGameTag({ text, line }: Token): OpenGame {
  const [, gameId] = /id: ?(\d{1,15})\b/.exec(text) ?? [];
  const [, white, black] = /white ?\(([1-9]\d{0,8})\) black ?\(([1-9]\d{0,8})\)/.exec(text) ?? [];
  return {
    game: Number(text.split(' ')[1]),
    gameId: gameId ? Number(gameId) : null,
    offsets: white ? { white: Number(white), black: Number(black) } : null,
    entries: [],
    line,
  };
}

function tagOf({ form, text }: Token): LogTag | undefined {
  return form === 'tag' ? LOG_TAGS.find((tag) => text.startsWith(`[${tag.toLowerCase()} `)) : undefined;
}

class LogReader {
  readonly tags: MatchLog['tags'] = {};
  readonly #games: OpenGame[] = [];
  readonly #warnings = new ParseWarnings();
  /** The number of the latest turn in this game, and in the one before. */
  #turn = 0;
  #earlierTurn = 0;
  #hasNumbers = false;

  get log(): MatchLog {
    const { tags } = this;
    const warnings = this.#warnings.close(this.#games.at(-1)?.entries.at(-1), tags.Format !== undefined);
    // Without its Format tag, a whole log would be taken for a bare one.
    const hasLostFormat = tags.Games !== undefined && !tags.Format;
    return {
      tags,
      games: this.#games,
      warnings: hasLostFormat ? warnings.map((warning) => ({ ...warning, hidesDice: true })) : warnings,
    };
  }

  take(token: Token): void {
    if (this.#hasEnded() && !this.#isNext(token)) return;
    const [tag, game] = [tagOf(token), this.#games.at(-1)];
    if (tag) this.#takeTag(tag, token);
    else if (token.form === 'game') this.#takeGame(token);
    else if (game && this.#isEntry(token)) this.#takeEntry(game, token);
    else this.#warnings.passOver(token);
  }

  /** A whole log says where it ends. What follows is not its own, unless it carries the match on. */
  #hasEnded(): boolean {
    const { game = 0, entries = [] } = this.#games.at(-1) ?? {};
    return (
      this.tags.Format !== undefined &&
      game >= Number(this.tags.Games?.value) &&
      entries.at(-1)?.type === 'result'
    );
  }

  #isNext(token: Token): boolean {
    if (token.form === 'game') return parseGameTag(token).game === this.#games.length + 1;
    return token.form === 'turn' && Number.parseInt(token.text, 10) === this.#turn + 1;
  }

  #isEntry({ form, text }: Token): boolean {
    // Among numbered turns, one without a number is somebody's remark.
    if (form === 'turn') return /^\d/.test(text) || !this.#hasNumbers;
    return ['key', 'opened', 'share', 'draw', 'call', 'result'].includes(form);
  }

  #takeTag(tag: LogTag, token: Token): void {
    const written = parseQuoted(token.raw) ?? '';
    const value = WORDED_TAGS.includes(tag) ? written : plain(written).toLowerCase();
    this.tags[tag] ??= { value, line: token.line };
    if (this.tags[tag].value === value) this.#warnings.read(token, TAG_FORMS[tag]?.test(value));
    else this.#warnings.passOver(token, true);
  }

  #takeGame(token: Token): void {
    const game = parseGameTag(token);
    if (game.game <= (this.#games.at(-1)?.game ?? 0)) this.#warnings.repeated(token);
    if (this.tags.Format && game.game > this.#games.length + 1) this.#warnings.gap(token);
    this.#warnings.read(token, GAME_TAG_FORM.test(token.text));
    this.#games.push(game);
    [this.#earlierTurn, this.#turn, this.#hasNumbers] = [this.#turn, 0, false];
  }

  #takeEntry(game: OpenGame, token: Token): void {
    const { form, text, raw, line } = token;
    const entry = parseEntry(token, this.#turn + 1);
    if (entry?.type === 'turn') {
      const runsOn = this.#turn === 0 && entry.number > 1 && entry.number === this.#earlierTurn + 1;
      if (entry.number <= this.#turn || runsOn) this.#warnings.repeated(token);
      else if (entry.number > this.#turn + 1) this.#warnings.gap(token);
      this.#turn = entry.number;
      this.#hasNumbers ||= /^\d/.test(text);
    }
    if (entry?.type === 'result' && entry.turns > this.#turn) this.#warnings.gap(token, this.#hasNumbers);
    this.#warnings.read(token, entry !== undefined || form !== 'result');
    game.entries.push({ ...(entry ?? { type: 'unreadable', text: plain(raw) }), line });
  }
}

/** Every match log in a text. Each begins at a `Match` tag, and whatever stands around them is passed over. */
export function parseMatchLogs(tokens: readonly Token[]): MatchLog[] {
  const readers: LogReader[] = [];
  for (const token of tokens) {
    const [tag, current] = [tagOf(token), readers.at(-1)];
    // A log whose first line is lost must not go unnoticed.
    const isHeadless = tag === 'Dice' && (!current || current.tags.Dice);
    if (tag === 'Match' || isHeadless) readers.push(new LogReader());
    readers.at(-1)?.take(token);
  }
  return readers.map(({ log }) => log);
}
