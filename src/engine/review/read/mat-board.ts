// The two ways in which a .mat file holds a whole board. Both come from eXtreme Gammon.
import { BAR, flip, opponentOf, type Position, type Seat, type Side } from '../../../game/rules/index.js';
import { sideWith } from '../../analysis/check-position.js';
import type { SetupEntry } from './written.js';

const SET_POSITION = /set pos=([a-o-]{26})(?:\/(-?\d{1,2}))?/i;
/** In Snowie's text for a position, the board follows the terms, the names, the score and the cube. */
const SNOWIE_BOARD = { start: 12, end: 38 };

/** From the other player's bar, over points 1 to 24, to the bar of `own`, whose checkers are the positive ones. */
function positionIn(columns: readonly number[]): Position {
  const sideIn = (counts: readonly number[]): Side =>
    sideWith(counts.slice(1).map((count, at) => (at + 1 === BAR ? Math.abs(count) : Math.max(count, 0))));
  return { own: sideIn(columns), opp: sideIn(columns.map((count) => -count).reverse()) };
}

/** `; Set Pos=BOARD/CUBE`. The board is an XGID's, with capitals for the player on the left. */
export function parseSetPosition(text: string, left: Seat): Pick<SetupEntry, 'sides' | 'cube'> | undefined {
  const [, letters, cube = '0'] = SET_POSITION.exec(text) ?? [];
  if (!letters) return undefined;
  const { own, opp } = positionIn(
    Array.from(letters, (letter) => {
      const checkers = '-abcdefghijklmno'.indexOf(letter.toLowerCase());
      return letter === letter.toUpperCase() ? checkers : -checkers;
    }),
  );
  const power = Number(cube);
  const owner = power === 0 ? null : power > 0 ? opponentOf(left) : left;
  return {
    sides: left === 'white' ? { white: own, black: opp } : { white: opp, black: own },
    cube: { value: 2 ** Math.abs(power), owner },
  };
}

/** The board in `Illegal play (…)`, from both sides, because programs differ on whose it is. */
export function parseIllegalPlay(text: string): Position[] {
  const columns = text.split(';').slice(SNOWIE_BOARD.start, SNOWIE_BOARD.end).map(Number);
  if (columns.length !== BAR + 1 || !columns.every(Number.isInteger)) return [];
  const position = positionIn(columns);
  return [position, flip(position)];
}
