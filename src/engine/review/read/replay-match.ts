import { addPoints, type Score } from '../../../game/match/index.js';
import { type BySeat, bySeat, makeSide, SEATS, type Seat } from '../../../game/rules/index.js';
import { checkCount, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';
import { ENDLESS, GameRecorder, type GameTranscript, type Transcript, type Unread } from '../transcript.js';
import { GameReplay } from './replay-game.js';
import type { WrittenGame, WrittenMatch } from './written.js';

const HIGHEST_WIN = 3;
const NACKGAMMON = makeSide({ 24: 2, 23: 2, 13: 4, 8: 3, 6: 4 });

function doublesIn({ entries }: WrittenGame): number {
  return entries.filter(({ type }) => type === 'double').length;
}

/** The end of a game that was not seen to end on the board. The next score tells the winner more surely than a column. */
function statedEnd(
  { game, score, table }: GameRecorder,
  { ending }: WrittenGame,
  next: BySeat<number> | undefined,
): { winner: Seat; points: number } | undefined {
  const gains = bySeat((seat) => (next ? next[seat] - score.points[seat] : 0));
  const scorers = SEATS.filter((seat) => gains[seat] > 0);
  const winner = scorers.length === 1 ? scorers[0] : ending?.winner;
  if (winner) return { winner, points: ending?.points || gains[winner] };
  if (ending && !table.result) throw new ReviewError('unknown-winner', '', { game, line: ending.line });
  return undefined;
}

/** Some sites write only the points that the match needed, and Backgammon Studio thousands for one that was given up. */
function resignedPoints(stated: number, stake: number): number {
  return stake * Math.min(Math.ceil(stated / stake) || 1, HIGHEST_WIN);
}

function replayGame(
  recorder: GameRecorder,
  written: WrittenGame,
  next: BySeat<number> | undefined,
  jacoby: boolean,
): { game: GameTranscript; unread?: Unread } {
  const replay = new GameReplay(recorder);
  const unread = replay.follow(written.entries);
  const { result, cube } = recorder.table;
  const stated = statedEnd(recorder, written, next);
  const stake = cube?.value ?? 1;
  if (unread && !result) {
    const most = HIGHEST_WIN * Math.min(stake * 2 ** doublesIn(written), REVIEW_LIMITS.cube);
    const end = stated && { winner: stated.winner, points: Math.min(stated.points || stake, most) };
    return { game: { ...recorder.finish(), ...end }, unread };
  }
  const game = recorder.finish(
    replay.droppedBeaver ?? (stated && { ...stated, points: resignedPoints(stated.points, stake) }),
  );
  const isSingle = result && jacoby && !cube?.owner;
  return { game: isSingle ? { ...game, points: stake } : game, ...(unread && { unread }) };
}

/**
 * Holds a match from another program against the rules. As in GNU Backgammon, a fault in a game costs neither
 * its result nor the other games.
 */
export function replayMatch({ source, length, names, rules, games: all }: WrittenMatch): Transcript {
  checkCount(length, REVIEW_LIMITS.length, 'max-length');
  checkCount(all.flatMap(({ entries }) => entries).length, REVIEW_LIMITS.acts, 'max-plays');
  const jacoby = length === 0 && rules.jacoby;
  const withCube = rules.cube || all.some((game) => doublesIn(game) > 0);
  const games: GameTranscript[] = [];
  const unread: Unread[] = [];
  let points = bySeat(() => 0);
  let isCrawfordDue = length > 1 && rules.crawford;
  for (const [at, written] of all.entries()) {
    points = written.score ?? points;
    const highest = Math.max(points.white, points.black);
    if (at > 0 && length > 0 && highest >= length) {
      if (written.entries.length > 0)
        unread.push({ cause: 'after-the-end', game: at + 1, line: written.line, text: '' });
      continue;
    }
    const isMatchPoint = highest === length - 1;
    // A file may begin after the Crawford game.
    const crawford = isMatchPoint && (written.crawford ?? isCrawfordDue) && doublesIn(written) === 0;
    isCrawfordDue &&= !isMatchPoint;
    const score: Score = { length: length || ENDLESS, points, crawford };
    const recorder = new GameRecorder(at + 1, 'backgammon', withCube, score);
    if (rules.nackgammon) recorder.table = { ...recorder.table, sides: bySeat(() => NACKGAMMON) };
    const { game, unread: rest } = replayGame(recorder, written, all[at + 1]?.score, jacoby);
    games.push(game);
    if (rest) unread.push(rest);
    if (game.winner) points = addPoints(score, game.winner, game.points).points;
  }
  const match = { source, variant: 'backgammon', length, jacoby, names, games } as const;
  return unread.length > 0 ? { ...match, unread } : match;
}
