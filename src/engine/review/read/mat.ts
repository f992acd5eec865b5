import { actorOf, positionOf, type Score } from '../../../game/match/index.js';
import { type BySeat, opponentOf, SEATS, type Seat, type Throw } from '../../../game/rules/index.js';
import { phrase } from '../../../verify/report/messages.js';
import { checkCount, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';
import { ENDLESS, GameRecorder, type GameTranscript, type Transcript } from '../transcript.js';
import { type Cell, type MatGame, type MatLayout, parseMatLayout } from './mat-layout.js';
import { parsePlay } from './mat-play.js';

const ROLL = /^([1-6])([1-6]):/;
const DOUBLE = /^doubles(?: ?=> ?(\d+))?$/i;
const ENDING = /^(wins|losses|loses|resigns)\b\D*(\d*)/i;
const HIGHEST_WIN = 3;

function recordAct(recorder: GameRecorder, seat: Seat, { text }: Cell, isLast: boolean): void {
  const { table, place } = recorder;
  const [, first, second] = ROLL.exec(text) ?? [];
  const [double, value] = DOUBLE.exec(text) ?? [];
  if (first) {
    const roll: Throw = [Number(first), Number(second)];
    const steps = parsePlay(positionOf(table, seat), roll, text, place);
    if (steps) recorder.play(seat, roll, steps, text);
    // A player may resign on seeing the roll.
    else if (!isLast) throw new ReviewError('missing-move', `"${text}"`, place);
  } else if (/^(?:beaver|raccoon)/i.test(text) || (double && table.phase === 'doubled')) {
    throw new ReviewError('unknown-rule', phrase('beavers'), place);
  } else if (double) {
    recorder.handleCube('doubled', seat, text);
    if (value && Number(value) !== 2 * (table.cube?.value ?? 1)) {
      throw new ReviewError(
        'unknown-rule',
        phrase('cube-jump', { from: table.cube?.value ?? 1, to: value }),
        place,
      );
    }
  } else if (/^(?:takes|accepts)$/i.test(text)) recorder.handleCube('took', seat, text);
  else if (/^(?:drops|passes|rejects)$/i.test(text)) recorder.handleCube('dropped', seat, text);
  else throw new ReviewError('unreadable-line', text, place);
}

/** The end of a game that was resigned. The score of the next game tells the winner more surely than a column. */
function statedEnd(
  recorder: GameRecorder,
  cell: Cell,
  next: BySeat<number> | undefined,
): { winner: Seat; points: number } {
  const [, verb = '', points] = ENDING.exec(cell.text) ?? [];
  const scorers = SEATS.filter((seat) => next && next[seat] > recorder.score.points[seat]);
  const byColumn = cell.column && (/wins/i.test(verb) ? cell.column : opponentOf(cell.column));
  const winner = scorers.length === 1 ? scorers[0] : byColumn;
  if (!winner) throw new ReviewError('unknown-winner', '', { game: recorder.game, line: cell.line });
  // Backgammon Studio writes thousands of points for a match that was given up.
  const stake = recorder.table.cube?.value ?? 1;
  return { winner, points: Math.min(Number(points) || stake, HIGHEST_WIN * stake) };
}

function recordGame(
  recorder: GameRecorder,
  { cells }: MatGame,
  next: BySeat<number> | undefined,
  jacoby: boolean,
): GameTranscript {
  const acts = cells.filter(({ text }) => !ENDING.test(text));
  for (const [at, cell] of acts.entries()) {
    recorder.line = cell.line;
    // A lone cell that others follow stands on the right.
    const due = at > 0 ? actorOf(recorder.table) : acts.length > 1 ? 'black' : 'white';
    recordAct(recorder, cell.column ?? due, cell, at === acts.length - 1);
  }
  const { result, cube } = recorder.table;
  if (result) return { ...recorder.finish(), ...(jacoby && !cube?.owner && { points: 1 }) };
  const ending = cells.findLast(({ text }) => ENDING.test(text));
  return recorder.finish(ending && statedEnd(recorder, ending, next));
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

function scoresOf({ tags, length }: MatLayout, games: readonly MatGame[]): Score[] {
  let isCrawfordDue = length > 1 && tags.get('crawford')?.value !== 'off';
  return games.map(({ players, line, cells }, at) => {
    if (!players) throw new ReviewError('malformed', phrase('no-players'), { game: at + 1, line });
    const isMatchPoint = SEATS.some((seat) => players.score[seat] === length - 1);
    // A file may begin after the Crawford game.
    const isLater = at === 0 && cells.some(({ text }) => DOUBLE.test(text));
    const crawford = isCrawfordDue && isMatchPoint && !isLater;
    isCrawfordDue &&= !isMatchPoint;
    return { length: length || ENDLESS, points: players.score, crawford };
  });
}

/** A match in the format of JellyFish, which most programs write. Undefined for any other text. */
export function readMat(text: string): Transcript | undefined {
  const mat = parseMatLayout(text);
  if (!mat) return undefined;
  const { tags, length } = mat;
  const variation = tags.get('variation');
  if (variation && variation.value !== 'backgammon') {
    throw new ReviewError('unknown-rule', variation.value, { game: 1, line: variation.line });
  }
  checkCount(length, REVIEW_LIMITS.length, 'max-length');
  checkCount(mat.games.flatMap(({ cells }) => cells).length, REVIEW_LIMITS.acts, 'max-plays');

  const names = mat.games[0]?.players?.names ?? { white: '', black: '' };
  const jacoby = length === 0 && tags.get('jacoby')?.value === 'on';
  const hasCube = tags.get('cubelimit')?.value !== '1';
  const written = mat.games.map((game) => withWhiteOnLeft(game, names));
  const scores = scoresOf(mat, written);
  const games = written.map((game, at) => {
    const recorder = new GameRecorder(at + 1, 'backgammon', hasCube, scores[at] as Score);
    return recordGame(recorder, game, scores[at + 1]?.points, jacoby);
  });
  return { source: 'mat', variant: 'backgammon', length, jacoby, names, games };
}
