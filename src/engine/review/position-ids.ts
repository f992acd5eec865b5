// The two ways in which backgammon programs pass a position to one another. White is XG's bottom player and GNU's player 1.
import { base64nopad } from '@scure/base';
import { BAR, checkersOn, opponentOf, type Seat, type Throw } from '../../game/rules/index.js';
import type { CubeReview, GameReview, Review, TurnReview } from './report.js';

type Terms = Pick<Review, 'length' | 'jacoby'>;
type Decision = TurnReview | CubeReview;

function stateOf(decision: Decision): { onRoll: Seat; roll: Throw; isDoubled: boolean } {
  if ('roll' in decision) return { onRoll: decision.seat, roll: decision.roll, isDoubled: false };
  const isDoubled = decision.choice === 'take' || decision.choice === 'pass';
  return { onRoll: isDoubled ? opponentOf(decision.seat) : decision.seat, roll: [0, 0], isDoubled };
}

function letterFor(checkers: number, first: 'A' | 'a'): string {
  return checkers > 0 ? String.fromCharCode(first.charCodeAt(0) + checkers - 1) : '';
}

/** eXtreme Gammon's. An answer to a double is given as the doubler's decision, which holds both. */
export function xgidOf(
  { length, jacoby }: Terms,
  { score }: Pick<GameReview, 'score'>,
  decision: Decision,
): string {
  const { sides, cube, crawford } = decision.before;
  const { onRoll, roll } = stateOf(decision);
  const board = Array.from({ length: BAR + 1 }, (_, place) => {
    const white = place > 0 ? checkersOn(sides.white, place) : 0;
    const black = place < BAR ? checkersOn(sides.black, BAR - place) : 0;
    return letterFor(white, 'A') || letterFor(black, 'a') || '-';
  });
  const sign = (seat: Seat | null | undefined): number => (seat ? (seat === 'white' ? 1 : -1) : 0);
  const fields = [
    [board.join(''), Math.log2(cube?.value ?? 1), sign(cube?.owner), sign(onRoll), roll.join('')],
    [score.white, score.black, Number(length > 0 ? crawford : jacoby), length, cube ? 10 : 0],
  ];
  return `XGID=${fields.flat().join(':')}`;
}

/** Fills each byte from its lowest bit. */
function encodeBits(bits: readonly number[], bytes: number): string {
  const byteAt = (at: number): number =>
    bits.slice(8 * at, 8 * at + 8).reduce((byte, bit, shift) => byte | (bit << shift), 0);
  return base64nopad.encode(Uint8Array.from({ length: bytes }, (_, at) => byteAt(at)));
}

/** GNU Backgammon's position ID and match ID, with a colon between them. */
export function gnubgIdOf(
  { length, jacoby }: Terms,
  { score }: Pick<GameReview, 'score'>,
  decision: Decision,
): string {
  const { sides, cube, crawford } = decision.before;
  const { onRoll, roll, isDoubled } = stateOf(decision);
  const board = [opponentOf(onRoll), onRoll].flatMap((seat) =>
    sides[seat].slice(1).flatMap((checkers) => [...Array<number>(checkers).fill(1), 0]),
  );
  const player = (seat: Seat): number => Number(seat === 'white');
  const [centred, playing, noResignation] = [3, 1, 0];
  const fields: [value: number, bits: number][] = [
    [Math.log2(cube?.value ?? 1), 4],
    [cube?.owner ? player(cube.owner) : centred, 2],
    [player(onRoll), 1],
    [Number(crawford), 1],
    [playing, 3],
    [player(decision.seat), 1],
    [Number(isDoubled), 1],
    [noResignation, 2],
    [Math.max(...roll), 3],
    [Math.min(...roll), 3],
    [length, 15],
    [score.black, 15],
    [score.white, 15],
    [Number(!jacoby), 1],
  ];
  const match = fields.flatMap(([value, bits]) =>
    Array.from({ length: bits }, (_, bit) => (value >> bit) & 1),
  );
  return `${encodeBits(board, 10)}:${encodeBits(match, 9)}`;
}
