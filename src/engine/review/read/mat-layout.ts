// The layout of a .mat file: tags, a length, and games whose rows have a cell for each player.
import type { BySeat, Seat } from '../../../game/rules/index.js';
import { phrase } from '../../../verify/report/messages.js';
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

const LENGTH = /^(\d{1,9}) point match\b/i;
const TAG = /^[;#] ?\[([\w ]+) ["“”](.*)["“”]\]$/;
const GAME = /^game \d+$/i;
const PLAYERS = /^(.*?) ?: ?(\d{1,9}) (.*?) ?: ?(\d{1,9})$/;
const ROW_NUMBER = /^\s*\d+\)/;
const CELL_START =
  /(?<![\w/])(?:\d\d:(?!\d\d\b(?!\/))|(?:doubles|takes|accepts|drops|passes|rejects|beavers?|raccoons?|resigns|wins|losses|loses)\b)/gi;
/** Outside a numbered row, only these are no one's prose. */
const BARE_CELL = /^(?:[1-6]{2}:(?: |$)|(?:wins|losses|loses) \d+ point|doubles =>|(?:takes|drops)$)/i;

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

function cellsOf(row: string, line: number, game: number): Cell[] {
  const bare = row.replace(/ [;#].*|\{.*\}/, '');
  const starts = Array.from(bare.matchAll(CELL_START), ({ index }) => index);
  const lead = bare.slice(0, starts[0]).replace(ROW_NUMBER, '');
  if (lead.trim() !== '' || starts.length > 2)
    throw new ReviewError('unreadable-line', squeeze(row), { game, line });
  return starts.map((start, at) => {
    const text = squeeze(bare.slice(start, starts[at + 1]));
    if (at > 0 || (starts.length === 1 && start >= MIDDLE)) return { line, text, column: 'black' };
    return { line, text, column: starts.length === 2 || lead.length > 1 ? 'white' : undefined };
  });
}

function playersOf(text: string): MatGame['players'] {
  const [, white = '', whitePoints, black = '', blackPoints] = PLAYERS.exec(text) ?? [];
  if (!whitePoints) return undefined;
  return { names: { white, black }, score: { white: Number(whitePoints), black: Number(blackPoints) } };
}

/** Undefined for a text that has no such match. Whatever stands around the match is passed over. */
export function parseMatLayout(text: string): MatLayout | undefined {
  if (!/\d\s+point\s+match/i.test(text)) return undefined;
  const tags = new Map<string, { value: string; line: number }>();
  const games: MatGame[] = [];
  let length: number | undefined;
  for (const [index, row] of linesOf(text).entries()) {
    const [line, words, game] = [index + 1, squeeze(row), games.at(-1)];
    const [, name, value = ''] = TAG.exec(words.toLowerCase()) ?? [];
    const [, points] = LENGTH.exec(words) ?? [];
    if (name) tags.set(name, { value, line });
    else if (/^[;#]? ?set pos=/i.test(words)) {
      throw new ReviewError('unknown-rule', phrase('set-position'), { game: games.length, line });
    } else if (points) {
      if (game) throw new ReviewError('several-matches', '', { line });
      length = Number(points);
    } else if (length !== undefined && GAME.test(words)) {
      checkCount(games.push({ line, cells: [] }), REVIEW_LIMITS.games, 'max-games');
    } else if (game && (ROW_NUMBER.test(row) || BARE_CELL.test(words))) {
      game.cells.push(...cellsOf(row, line, games.length));
      checkCount(game.cells.length, REVIEW_LIMITS.acts, 'max-plays');
    } else if (game && !game.players && !words.startsWith(';')) game.players = playersOf(words);
  }
  return length === undefined || games.length === 0 ? undefined : { tags, length, games };
}
