import { parseThrow } from '../dice/index.js';
import { type GameLine, parseCallOrResult, parseMove, parseSeat } from './game-line.js';
import { LOG_TAGS, type LogGame, type MatchLog } from './match-log.js';
import { linesOf, parseQuoted, type TextLine } from './text-lines.js';

interface Draft extends MatchLog {
  readonly games: (LogGame & { readonly entries: GameLine[] })[];
}

/** A line that begins like this and does not parse is damage. Any other is a greeting, or a later addition. */
const LOOKS_LIKE_ENTRY = /^(?:\d+\. ?(?:white|black|\d:\d)|who starts|share \d|\[game )/;

function parseDraw(text: string): GameLine | undefined {
  const [, white = '', black = ''] = /^who starts: white (\S+) black (\S+)$/.exec(text) ?? [];
  const written = white.includes(':') ? [white, black] : [`${white}:${black}`];
  const throws = written.map(parseThrow);
  return throws.every((dice) => dice !== undefined) ? { type: 'draw', throws } : undefined;
}

function parseTurn(text: string): GameLine | undefined {
  const [, number, who, roll = '', steps = ''] = /^(\d{1,9})\. (\w+) (\S+)(?: (.+))?$/.exec(text) ?? [];
  const [seat, dice, move] = [parseSeat(who), parseThrow(roll), parseMove(steps)];
  return seat && dice && move && { type: 'turn', number: Number(number), seat, dice, move };
}

function parseShare(text: string): GameLine | undefined {
  const [, n, who, share = ''] = /^share (\d{1,9}) (\w+) ([0-9a-f]{64})$/.exec(text) ?? [];
  const seat = parseSeat(who);
  return seat && { type: 'share', n: Number(n), seat, share };
}

function parseGameLine(text: string): GameLine | undefined {
  const lower = text.toLowerCase();
  const entry = parseTurn(lower) ?? parseDraw(lower) ?? parseShare(lower) ?? parseCallOrResult(lower);
  return entry ?? (LOOKS_LIKE_ENTRY.test(lower) ? { type: 'unreadable', text } : undefined);
}

function parseGameTag({ text, line }: TextLine): Draft['games'][number] | undefined {
  const [, game, about = ''] = /^\[Game (\d{1,9}) "(.*)"\]$/i.exec(text) ?? [];
  if (!game) return undefined;
  const [, gameId] = /ID: ?(\d{1,15})\b/i.exec(about) ?? [];
  const [, white, black] = /white ?\(([1-9]\d{0,8})\) black ?\(([1-9]\d{0,8})\)/i.exec(about) ?? [];
  return {
    game: Number(game),
    gameId: gameId ? Number(gameId) : null,
    offsets: white ? { white: Number(white), black: Number(black) } : null,
    entries: [],
    line,
  };
}

function readInto(logs: Draft[], textLine: TextLine): void {
  const { text, raw, line } = textLine;
  const name = /^\[(\w+) ".*"\]$/.exec(text)?.[1]?.toLowerCase();
  const tag = LOG_TAGS.find((known) => known.toLowerCase() === name);
  if (tag === 'Match') logs.push({ tags: {}, games: [] });
  const log = logs.at(-1);
  if (!log) return;
  if (tag) {
    log.tags[tag] ??= { value: parseQuoted(raw) ?? '', line };
    return;
  }
  const game = parseGameTag(textLine);
  const entry = game ? undefined : parseGameLine(text);
  if (game) log.games.push(game);
  if (entry) log.games.at(-1)?.entries.push({ ...entry, line });
}

/** Every match log in a text. Each begins at a `Match` tag, and whatever stands around them is passed over. */
export function parseMatchLogs(text: string): MatchLog[] {
  const logs: Draft[] = [];
  for (const line of linesOf(text)) readInto(logs, line);
  return logs;
}
