// GNU Backgammon's Position ID and Match ID: strings of bits in base64. Its player 1 is White.
import { base64nopad } from '@scure/base';
import { BAR, opponentOf, type Seat } from '../../game/rules/index.js';
import { sideWith } from './check-position.js';
import { type MatchPosition, openingPosition } from './match-position.js';
import { PositionError } from './position-error.js';

const POSITION_ID_LENGTH = 14;
export const MATCH_ID_LENGTH = 12;

/** The fields of a Match ID in order, each with its number of bits. */
const WIDTHS = {
  cubePower: 4,
  owner: 2,
  onRoll: 1,
  crawford: 1,
  gameState: 3,
  toAct: 1,
  doubled: 1,
  resigned: 2,
  firstDie: 3,
  secondDie: 3,
  length: 15,
  black: 15,
  white: 15,
  noJacoby: 1,
};
type MatchFields = Record<keyof typeof WIDTHS, number>;
const FIELDS = Object.entries(WIDTHS) as [keyof MatchFields, number][];

const PLAYERS: readonly Seat[] = ['black', 'white'];
const CENTRED = 3;
const PLAYING = 1;

/** Lowest bit first, which is the order of everything in these IDs. */
function bitsOf(value: number, width: number): string {
  return [...value.toString(2).padStart(width, '0')].reverse().join('').slice(0, width);
}

function numberOf(bits: string): number {
  return Number.parseInt([...bits].reverse().join('') || '0', 2);
}

function encode(bits: string, bytes: number): string {
  return base64nopad.encode(
    Uint8Array.from({ length: bytes }, (_, at) => numberOf(bits.slice(8 * at, 8 * at + 8))),
  );
}

/** A Position ID's last character has bits to spare, which are not always zeros. Filling up its group lets them be. */
function decode(id: string, bytes: number): string {
  const decoded = base64nopad.decode(id.padEnd(16, 'A')).subarray(0, bytes);
  return Array.from(decoded, (byte) => bitsOf(byte, 8)).join('');
}

/** The two IDs, with a colon between them. They cannot say that a game has no cube. */
export function makeGnubgId(position: MatchPosition): string {
  const { sides, turn, roll, isDoubled, cube, length, score, crawford, jacoby } = position;
  const places = [opponentOf(turn), turn].flatMap((seat) => sides[seat].slice(1));
  const board = places.map((checkers) => '1'.repeat(checkers)).join('0');
  const fields: MatchFields = {
    cubePower: Math.log2(cube?.value ?? 1),
    owner: cube?.owner ? PLAYERS.indexOf(cube.owner) : CENTRED,
    onRoll: PLAYERS.indexOf(turn),
    crawford: Number(crawford),
    gameState: PLAYING,
    toAct: PLAYERS.indexOf(isDoubled ? opponentOf(turn) : turn),
    doubled: Number(isDoubled),
    resigned: 0,
    firstDie: roll ? Math.max(...roll) : 0,
    secondDie: roll ? Math.min(...roll) : 0,
    length,
    ...score,
    noJacoby: Number(!jacoby),
  };
  const match = FIELDS.map(([name, width]) => bitsOf(fields[name], width)).join('');
  return `${encode(board, 10)}:${encode(match, 9)}`;
}

function parseMatchId(id: string): Omit<MatchPosition, 'variant' | 'sides'> {
  if (id.length !== MATCH_ID_LENGTH) throw new PositionError('bad-match-id', { count: id.length });
  const bits = [...decode(id, 9)];
  const entries = FIELDS.map(([name, width]) => [name, numberOf(bits.splice(0, width).join(''))]);
  const fields = Object.fromEntries(entries) as MatchFields;
  const { firstDie, secondDie, length, white, black } = fields;
  const dice = `${firstDie}${secondDie}`;
  if (!/^(00|[1-6]{2})$/.test(dice)) throw new PositionError('bad-field', { field: 'dice', value: dice });
  return {
    turn: fields.onRoll ? 'white' : 'black',
    roll: firstDie ? [firstDie, secondDie] : null,
    isDoubled: fields.doubled === 1,
    cube: { value: 2 ** fields.cubePower, owner: PLAYERS[fields.owner] ?? null },
    length,
    score: { white, black },
    crawford: length > 0 && fields.crawford === 1,
    jacoby: length === 0 && fields.noJacoby === 0,
  };
}

/** Without a Match ID it is a money game, with White to roll and the cube in the middle. */
export function parseGnubgId(positionId: string, matchId?: string): MatchPosition {
  if (positionId.length !== POSITION_ID_LENGTH)
    throw new PositionError('bad-position-id', { count: positionId.length });
  const state = { ...openingPosition('backgammon'), ...(matchId !== undefined && parseMatchId(matchId)) };
  const places = decode(positionId, 10)
    .split('0')
    .map(({ length }) => length);
  if (places.length < 2 * BAR || places.slice(2 * BAR).some(Boolean))
    throw new PositionError('damaged-position-id');
  const [waiting, onRoll] = [sideWith(places.slice(0, BAR)), sideWith(places.slice(BAR, 2 * BAR))];
  const sides =
    state.turn === 'white' ? { white: onRoll, black: waiting } : { white: waiting, black: onRoll };
  return { ...state, sides };
}
