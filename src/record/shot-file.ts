import type { GameAddress, Sequence } from '../dice/index.js';
import type { BySeat } from '../rules/index.js';

export const DEFAULT_ARCHIVE_PREFIX = 'nardgammon';

export function archiveName(prefix: string, gameId: number): string {
  return `${prefix}_game_${gameId}_dices.zip`;
}

/** The name of the one file in a shot archive. */
export function shotFileName(prefix: string, { match, game }: GameAddress): string {
  return `${prefix}_${match}_${game}_dices_raw.txt`;
}

export function makeShotFile({ white, black }: BySeat<Sequence>): string {
  return `Player1 (white):\t${white}\nPlayer2 (black):\t${black}\n`;
}
