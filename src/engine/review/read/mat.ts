import { type BySeat, opponentOf, type Throw } from '../../../game/rules/index.js';
import { ReviewError } from '../review-error.js';
import { parseIllegalPlay, parseSetPosition } from './mat-board.js';
import { type Cell, type MatGame, parseMatLayout } from './mat-layout.js';
import { parseMoves } from './mat-play.js';
import type { Entry, WrittenEnding, WrittenGame, WrittenMatch } from './written.js';

const ROLL = /^(\d)-?(\d): ?(.*)$/;
const ENDING = /^(?:wins?|loss?es|resign)/i;
const LONGEST_QUOTE = 60;
const CUBE_WORDS = [
  ['double', /^(?:(?:re)?double|beaver|raccoon|otter)/i],
  ['take', /^(?:take|accept)/i],
  ['drop', /^(?:drop|pass|reject)/i],
] as const;

function entryOf({ line, text, column: seat }: Cell): Entry {
  const source = { line, text: text.slice(0, LONGEST_QUOTE), seat };
  const [, first, second, play] = ROLL.exec(text) ?? [];
  if (play === undefined) {
    const setup = parseSetPosition(text, seat ?? 'white');
    if (setup) return { ...source, type: 'setup', ...setup };
    return { ...source, type: CUBE_WORDS.find(([, word]) => word.test(text))?.[0] ?? 'unreadable' };
  }
  const roll: Throw = [Number(first), Number(second)];
  if (roll.some((die) => die < 1 || die > 6)) return { ...source, type: 'unreadable' };
  const unwritten = { ...source, type: 'roll', roll, moves: undefined } as const;
  if (/^\?+$/.test(play)) return unwritten;
  if (/^illegal/i.test(play))
    return { ...unwritten, text: source.text.replace(/ ?\(.*/, ''), results: parseIllegalPlay(play) };
  const moves = parseMoves(play);
  return moves ? { ...unwritten, moves } : { ...source, type: 'unreadable' };
}

/** Sites differ on whose column "Resigned" stands in, so "Wins" goes first. */
function endingOf(cells: readonly Cell[]): WrittenEnding | undefined {
  const win = cells.findLast(({ text }) => /^win/i.test(text));
  const cell = win ?? cells.findLast(({ text }) => ENDING.test(text));
  if (!cell) return undefined;
  const { line, text, column } = cell;
  const points = /\d{1,9}/.exec(text)?.[0];
  return { line, winner: win ? column : column && opponentOf(column), points: Number(points) || undefined };
}

function gameOf({ line, players, cells }: MatGame): WrittenGame {
  // `00:` is the turn of a player who resigned without rolling.
  const acts = cells.filter(({ text }) => !ENDING.test(text) && !text.startsWith('00:'));
  return { line, score: players?.score, entries: acts.map(entryOf), ending: endingOf(cells) };
}

/** Some programs give the left column to whoever starts the game. */
function withWhiteOnLeft(game: MatGame, names: BySeat<string>): MatGame {
  const { players } = game;
  if (!players || players.names.white === names.white || players.names.black !== names.white) return game;
  return {
    line: game.line,
    players: { names, score: { white: players.score.black, black: players.score.white } },
    cells: game.cells.map((cell) => ({ ...cell, column: cell.column && opponentOf(cell.column) })),
  };
}

function hasUndoubledGammon({ entries, ending }: WrittenGame): boolean {
  return (ending?.points ?? 1) > 1 && entries.every(({ type }) => type === 'roll');
}

/** A match in the format of JellyFish, which most programs write. Undefined for any other text. */
export function parseMat(text: string): WrittenMatch | undefined {
  const mat = parseMatLayout(text);
  if (!mat) return undefined;
  const { tags, length } = mat;
  const variation = tags.get('variation');
  const nackgammon = variation?.value === 'nackgammon';
  if (variation && !nackgammon && !/^(?:backgammon|standard|)$/.test(variation.value)) {
    throw new ReviewError('unknown-rule', variation.value, { game: 1, line: variation.line });
  }
  const names = mat.games.find(({ players }) => players)?.players?.names ?? { white: '', black: '' };
  const games = mat.games.map((game) => gameOf(withWhiteOnLeft(game, names)));
  const jacoby = tags.get('jacoby');
  const rules = {
    cube: tags.get('cubelimit')?.value !== '1',
    crawford: tags.get('crawford')?.value !== 'off',
    // GNU Backgammon plays by this rule unless it is told not to, and writes no tag for it.
    jacoby: jacoby ? jacoby.value === 'on' : !games.some(hasUndoubledGammon),
    nackgammon,
  };
  return { source: 'mat', length, names, rules, games };
}
