import { type GameAddress, makeSequenceLine, type Sequence } from '../game/dice/index.js';
import type { BySeat } from '../game/rules/index.js';
import { plain } from './quoting.js';
import { unquoted } from './tokenize.js';

export const DEFAULT_ARCHIVE_PREFIX = 'nardgammon';

export function archiveName(prefix: string, gameId: number): string {
  return `${prefix}_game_${gameId}_dices.zip`;
}

/** The name of the one file in a shot archive. */
export function shotFileName(prefix: string, { match, game }: GameAddress): string {
  return `${prefix}_${match}_${game}_dices_raw.txt`;
}

export function makeShotFile({ white, black }: BySeat<Sequence>): string {
  return makeSequenceLine('white', white) + makeSequenceLine('black', black);
}

/** The game's number across the site, from an archive's name, also when saved as `name (1).zip`. */
export function parseArchiveName(name: string): number | undefined {
  const [, gameId] = /_game_(\d{1,15})_dices[^/\\]*\.zip$/i.exec(name) ?? [];
  return gameId ? Number(gameId) : undefined;
}

export function parseShotFileName(name: string): GameAddress | undefined {
  const [, match, game] = /_(\d{1,15})_(\d{1,15})_dices_raw[^/\\]*$/i.exec(name) ?? [];
  return match ? { match: Number(match), game: Number(game) } : undefined;
}

/** Each pair of sequences in a text, however its long lines were wrapped. Their throws are not checked. */
export function parseShotFiles(text: string): BySeat<Sequence>[] {
  const [, ...pairs] = plain(unquoted(text)).split('Player1 (white):');
  return pairs.flatMap((pair) => {
    const [white = '', afterBlack] = pair.split('Player2 (black):');
    if (afterBlack === undefined) return [];
    const [black = ''] = afterBlack.trim().split(/ (?!\d:\d)/, 1);
    return { white: white.trim(), black };
  });
}

export function parseShotFile(text: string): BySeat<Sequence> | undefined {
  return parseShotFiles(text)[0];
}
