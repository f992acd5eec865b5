// The layout of a .mat file: tags, a length, and games whose rows have a cell for each player.
import type { BySeat, Seat } from '../../../game/rules/index.js';
import { checkCount, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';

export interface Cell {
  readonly line: number;
  readonly text: string;
  /** Undefined for a cell that is alone in its row, once a mail or a chat has squeezed the spaces before it. */
  readonly column: Seat | undefined;
}

export interface MatGame {
  readonly line: number;
  players?: { readonly names: BySeat<string>; readonly score: BySeat<number> };
  readonly cells: Cell[];
}

export interface MatLayout {
  /** In lower case, values too. */
  readonly tags: ReadonlyMap<string, { readonly value: string; readonly line: number }>;
  readonly length: number;
  readonly games: readonly MatGame[];
}

const LONGEST_LINE = 400;
/** The right column begins 30 to 40 characters in, and the left one within 8. */
const MIDDLE = 16;

const LENGTH = /^(\d{1,9})[ -]?points? match\b/i;
const TAG = /^[;#] ?\[([\w ]+) ["“”](.*)["“”]\]$/;
const GAME = /^game ?\d+\b/i;
const PLAYERS = /^(.*?) ?: ?(\d{1,9}) (.*?) ?: ?(\d{1,9})(?: |$)/;
const RATING = /, ?\d[\d./]*$/;
const SET_POSITION = /^[;#]? ?set pos=/i;
const ROW_NUMBER = /^\s*\d+(?:\)|\.(?!\S))/;
const CELL_START =
  /(?<![\w/[-])(?:\d-?\d:(?!\d\d\b(?![/-]))|(?:(?:(?:re)?double|take|accept|drop|reject|beaver|raccoon|otter|win)s?|pass(?:es)?|resign(?:s|ed)?|loss?es)\b)/gi;
/** Outside a numbered row, only these are no one's prose. */
const BARE_CELL =
  /^(?:[1-6]{2}:(?: |$)|(?:wins?|loss?es) \d+ point|(?:doubles|beavers|raccoons) =+>|(?:takes|drops|resign\w*(?: game| match)?)(?:$| wins \d| [1-6]{2}:)|wins$)/i;

function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Without a mail's quote marks, and with plain spaces for tabs and hard ones. */
function linesOf(text: string): string[] {
  return text.split(/\r\n|\r|\n/).map((line) =>
    line
      .slice(0, LONGEST_LINE)
      .replace(/[\u200b\u200e\u200f\ufeff]/g, '')
      .replace(/^(?:> ?)+/, '')
      .replaceAll('\t', ' '.repeat(8))
      .replace(/\s/g, ' '),
  );
}

/** Words that begin no cell are passed over, unless they have moves in them. */
function cellsOf(row: string, line: number): Cell[] {
  const bare = row.replace(/ [;#].*|\{[^{}]*\}/g, '');
  const starts = Array.from(bare.matchAll(CELL_START), ({ index }) => index);
  const lead = bare.slice(0, starts[0]).replace(ROW_NUMBER, '');
  if (/\d\/\d/.test(lead)) return [{ line, text: squeeze(lead), column: undefined }];
  return starts.map((start, at) => {
    const text = squeeze(bare.slice(start, starts[at + 1]));
    if (at > 0 || (starts.length === 1 && start >= MIDDLE)) return { line, text, column: 'black' };
    return { line, text, column: starts.length > 1 || lead.length > 1 ? 'white' : undefined };
  });
}

function cellsInLine(row: string, words: string, line: number): Cell[] {
  if (SET_POSITION.test(words)) return [{ line, text: words, column: 'white' }];
  return ROW_NUMBER.test(row) || BARE_CELL.test(words) ? cellsOf(row, line) : [];
}

/** A first roll that is alone in its row stands on the right if others follow, however little it is indented. */
function withOpenerPlaced(game: MatGame): MatGame {
  const [first, second] = game.cells;
  if (!first) return game;
  const isFollowed = second !== undefined && second.line > first.line && /^(?:\d|double)/i.test(second.text);
  const column = isFollowed && second.column !== 'black' ? 'black' : (first.column ?? 'white');
  return /^\d/.test(first.text) ? { ...game, cells: game.cells.with(0, { ...first, column }) } : game;
}

function playersOf(text: string): MatGame['players'] {
  const [, white = '', whitePoints, black = '', blackPoints] = PLAYERS.exec(text) ?? [];
  if (!whitePoints || text.startsWith(';')) return undefined;
  return {
    names: { white: white.replace(RATING, ''), black: black.replace(RATING, '') },
    score: { white: Number(whitePoints), black: Number(blackPoints) },
  };
}

/** Undefined for a text that has no such match. Whatever stands around the match is passed over. */
export function parseMatLayout(text: string): MatLayout | undefined {
  if (!/points?\s+match/i.test(text)) return undefined;
  const tags = new Map<string, { value: string; line: number }>();
  const games: MatGame[] = [];
  let length: number | undefined;
  let secondLength: number | undefined;
  let cellCount = 0;
  for (const [index, row] of linesOf(text).entries()) {
    if (row === '') continue;
    const [line, words, game] = [index + 1, squeeze(row), games.at(-1)];
    const [, name, value = ''] = TAG.exec(words.toLowerCase()) ?? [];
    const [, points] = LENGTH.exec(words) ?? [];
    const players =
      game && !game.players && game.cells.length === 0 && !ROW_NUMBER.test(row) && playersOf(words);
    if (name) tags.set(name, { value, line });
    else if (points && game) secondLength ??= line;
    else if (points) length = Number(points);
    else if (length !== undefined && GAME.test(words)) {
      if (secondLength) throw new ReviewError('several-matches', '', { line: secondLength });
      checkCount(games.push({ line, cells: [] }), REVIEW_LIMITS.games, 'max-games');
    } else if (game && players) game.players = players;
    else if (game) {
      const cells = cellsInLine(row, words, line);
      game.cells.push(...cells);
      cellCount += cells.length;
      checkCount(cellCount, REVIEW_LIMITS.acts, 'max-plays');
    }
  }
  const played = games.filter(({ players, cells }) => players || cells.length > 0).map(withOpenerPlaced);
  return length === undefined || played.length === 0 ? undefined : { tags, length, games: played };
}
