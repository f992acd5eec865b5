// eXtreme Gammon's ID, whose bottom player is White. Our ID for long nardy has the same fields under another name.
import {
  BAR,
  bySeat,
  checkersOn,
  rulesOf,
  SEATS,
  type Seat,
  type Throw,
  type Variant,
} from '../../game/rules/index.js';
import { sideWith } from './check-position.js';
import type { MatchPosition } from './match-position.js';
import { PositionError } from './position-error.js';

export const PREFIXES: Readonly<Record<Variant, string>> = { backgammon: 'XGID', 'long-nardy': 'LNID' };

/** White's letters are capitals. A letter's place in its alphabet is a number of checkers. */
const LETTERS = { white: '-ABCDEFGHIJKLMNOPQRSTUVWXYZ', black: '-abcdefghijklmnopqrstuvwxyz' };
const SIGNS = { white: '1', black: '-1' };
/** The last field is the highest cube, as a power of two. 0 therefore means play without the cube. */
const USUAL_CUBE_LIMIT = 10;

const FIELDS = [
  ['cube', /^\d{1,2}$/],
  ['owner', /^(0|-?1)$/],
  ['turn', /^-?1$/],
  ['dice', /^([1-6]{2}|00?|[DBR])$/i],
  ['score', /^\d{1,5}$/],
  ['score', /^\d{1,5}$/],
  ['rules', /^[0-3]$/],
  ['length', /^\d{1,5}$/],
  ['limit', /^\d{1,4}$/],
] as const;

/** The board is written as Black's bar, White's points 1 to 24, and White's bar. */
function columnOf(variant: Variant, seat: Seat, place: number): number {
  if (seat === 'white') return place;
  return place === BAR ? 0 : rulesOf(variant).opposite(place);
}

function makeBoard({ variant, sides }: MatchPosition): string {
  const board = Array<string>(BAR + 1).fill('-');
  for (const seat of SEATS) {
    for (let place = 1; place <= BAR; place++) {
      const checkers = checkersOn(sides[seat], place);
      if (checkers > 0) board[columnOf(variant, seat, place)] = LETTERS[seat].charAt(checkers);
    }
  }
  return board.join('');
}

/** An XGID, or for long nardy an LNID. */
export function makeId(position: MatchPosition): string {
  const { variant, turn, roll, isDoubled, cube, length, score, crawford, jacoby } = position;
  const fields = [
    makeBoard(position),
    Math.log2(cube?.value ?? 1),
    cube?.owner ? SIGNS[cube.owner] : 0,
    SIGNS[turn],
    roll?.join('') ?? (isDoubled ? 'D' : '00'),
    score.white,
    score.black,
    Number(length > 0 ? crawford : jacoby),
    length,
    cube ? USUAL_CUBE_LIMIT : 0,
  ];
  return `${PREFIXES[variant]}=${fields.join(':')}`;
}

function parseBoard(variant: Variant, board: string): MatchPosition['sides'] {
  if (/[–—]/.test(board)) throw new PositionError('long-dashes');
  if (board.length !== BAR + 1) throw new PositionError('board-length', { count: board.length });
  const [stray] = /[^-A-Za-z]/u.exec(board) ?? [];
  if (stray) throw new PositionError('board-letter', { value: stray });
  if (/^[A-Z]|[a-z]$/.test(board)) throw new PositionError('wrong-bar');
  return bySeat((seat) => {
    const letterOn = (place: number): string => board.charAt(columnOf(variant, seat, place));
    return sideWith(
      Array.from({ length: BAR }, (_, at) => Math.max(LETTERS[seat].indexOf(letterOn(at + 1)), 0)),
    );
  });
}

/** Reads what follows the prefix. Some programs leave out the last field. */
export function parseXgid(variant: Variant, id: string): MatchPosition {
  const [board = '', ...fields] = id.split(':');
  const sides = parseBoard(variant, board);
  if (fields.length < FIELDS.length - 1 || fields.length > FIELDS.length)
    throw new PositionError('field-count', { count: fields.length + 1 });
  for (const [at, [field, pattern]] of FIELDS.entries()) {
    const value = fields[at];
    if (value !== undefined && !pattern.test(value))
      throw new PositionError('bad-field', { field, value: value.slice(0, 20) });
  }
  const [power = 0, owner, turn, , white = 0, black = 0, rules = 0, length = 0, limit] = fields.map(Number);
  const dice = fields[3]?.toUpperCase() ?? '';
  if (dice === 'B' || dice === 'R') throw new PositionError('beaver');
  const isDoubled = dice === 'D';
  const roll: Throw | null = Number(dice) > 0 ? [Number(dice[0]), Number(dice[1])] : null;
  const seatOf = (sign: number | undefined): Seat => (sign === 1 ? 'white' : 'black');
  const hasCube = limit !== 0 || power > 0 || isDoubled;
  // In a money game the rules are a sum: 1 for Jacoby, and 2 for beavers.
  const hasRule = rules % 2 === 1;
  return {
    variant,
    sides,
    turn: seatOf(turn),
    roll,
    isDoubled,
    cube: hasCube ? { value: 2 ** power, owner: owner ? seatOf(owner) : null } : null,
    length,
    score: { white, black },
    crawford: length > 0 && hasRule,
    jacoby: length === 0 && hasRule,
  };
}
