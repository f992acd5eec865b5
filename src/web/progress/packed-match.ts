// What was played, and nothing else: no secret of the dice, no chat, and no opinion of any engine.
import { type PackedGame, type PackedMatch, PROGRESS_LIMITS } from '../../api/progress.js';
import { checkCount, REVIEW_LIMITS } from '../../engine/review/limits.js';
import { isPlayable } from '../../engine/review/read/written-play.js';
import { ReviewError } from '../../engine/review/review-error.js';
import {
  type Act,
  ENDLESS,
  GameRecorder,
  type GameTranscript,
  type Transcript,
} from '../../engine/review/transcript.js';
import { sha256Hex } from '../../game/dice/hash.js';
import { positionOf, type Table } from '../../game/match/index.js';
import { bySeat, opponentOf, type Seat, type Side, type Step, type Throw } from '../../game/rules/index.js';

const ID_LENGTH = 24;
const CUBE_ACTS = ['doubled', 'took', 'dropped', 'beavered'] as const;
const ACT =
  /^([wb]) (?:([a-z]+)|([1-6])([1-6])(?:((?: \d\d?\/\d\d?){0,4})| (unplayed)| illegal (.{1,100})))$/;
/** Who is to roll, a hexadecimal digit for each place of both sides, the cube, its owner, and whether play has begun. */
const TABLE = /^([wb]) at ([\da-f]{26}) ([\da-f]{26}) ([1-9]\d{0,3}) ([wb-]) ([01])$/;

/**
 * The same for a match in any format, whoever is called white, and in whatever order a play's steps are written.
 * Stored entries go by it, so it may never change.
 */
export function idOf({ variant, games }: Transcript): string {
  const facts = games.flatMap(({ acts }) =>
    acts.map((act) => [
      act.before.sides[act.seat],
      act.before.sides[opponentOf(act.seat)],
      act.type === 'played' ? act.roll.toSorted() : act.type,
    ]),
  );
  return sha256Hex(JSON.stringify([variant, facts])).slice(0, ID_LENGTH);
}

function seatOf(initial: string | undefined): Seat {
  return initial === 'w' ? 'white' : 'black';
}

function packAct(act: Act): string {
  if (act.type !== 'played') return `${act.seat[0]} ${act.type}`;
  const play = act.illegal
    ? ['illegal', act.illegal.replaceAll(',', ' ')]
    : act.steps.map((step) => step.join('/'));
  return [act.seat[0], act.roll.join(''), ...play].join(' ');
}

function packTable({ turn, sides, cube, turnsPlayed }: Table): string {
  const digits = (side: Side): string => side.map((checkers) => checkers.toString(16)).join('');
  const board = [digits(sides.white), digits(sides.black)];
  return [turn[0], 'at', ...board, cube?.value ?? 1, cube?.owner?.[0] ?? '-', Math.sign(turnsPlayed)].join(
    ' ',
  );
}

function recorderFor(
  { variant, length }: Pick<PackedMatch, 'variant' | 'length'>,
  { score, cube, crawford }: Pick<PackedGame, 'score' | 'cube' | 'crawford'>,
  at: number,
): GameRecorder {
  return new GameRecorder(at + 1, variant, cube, { length: length || ENDLESS, points: score, crawford });
}

/** The table is written out only where the acts do not lead to it, as after an illegal play or a set-up. */
function packGame(match: Transcript, game: GameTranscript, at: number): PackedGame {
  const { score, acts, lastRoll, winner, points, isResigned } = game;
  const first = (acts[0] ?? lastRoll)?.before;
  const stake = { score, cube: Boolean(first?.cube), crawford: Boolean(first?.crawford) };
  const recorder = recorderFor(match, stake, at);
  const texts: string[] = [];
  const add = ({ seat, before }: Pick<Act, 'seat' | 'before'>, text: string): void => {
    const table = packTable(before);
    for (const each of table === packTable(recorder.tableFor(seat)) ? [text] : [table, text]) {
      replay(recorder, each);
      texts.push(each);
    }
  };
  for (const act of acts) add(act, packAct(act));
  if (lastRoll) add(lastRoll, `${lastRoll.seat[0]} ${lastRoll.roll.join('')} unplayed`);
  return { ...stake, acts: texts.join(), winner, points, ...(isResigned && { isResigned }) };
}

export function pack(match: Transcript): PackedMatch {
  const { source, variant, length, jacoby, names, games, unread, forfeited } = match;
  return {
    source,
    variant,
    length,
    jacoby,
    names: bySeat((seat) => names[seat].slice(0, PROGRESS_LIMITS.nameLength)),
    games: games.map((game, at) => packGame(match, game, at)),
    ...(unread && { unread: [...unread] }),
    ...(forfeited && { forfeited }),
  };
}

/** False if the text is no table, or none that a game can be at. */
function setTable(recorder: GameRecorder, text: string): boolean {
  const [, turn, white, black, value, owner, begun] = TABLE.exec(text) ?? [];
  if (!white || !black || recorder.table.variant !== 'backgammon') return false;
  const sideOf = (digits: string): Side => Array.from(digits, (digit) => Number.parseInt(digit, 16));
  const sides = { white: sideOf(white), black: sideOf(black) };
  if (!isPlayable(sides)) return false;
  recorder.table = {
    ...recorder.table,
    sides,
    phase: 'roll',
    turn: seatOf(turn),
    turnsPlayed: Number(begun),
  };
  recorder.setCube({ value: Number(value), owner: owner === '-' ? null : seatOf(owner) });
  return true;
}

function replay(recorder: GameRecorder, text: string): void {
  const [, initial, word, first, second, play = '', unplayed, illegal] = ACT.exec(text) ?? [];
  const seat = seatOf(initial);
  const roll: Throw = [Number(first), Number(second)];
  const cubeAct = CUBE_ACTS.find((known) => known === word);
  const steps = [...play.matchAll(/(\d+)\/(\d+)/g)].map(([, from, to]): Step => [Number(from), Number(to)]);
  if (cubeAct) recorder.handleCube(cubeAct, seat, text);
  else if (unplayed) recorder.leaveUnplayed(seat, roll, text);
  else if (illegal) recorder.letStand(seat, roll, positionOf(recorder.table, seat), illegal);
  else if (first) recorder.play(seat, roll, steps, text);
  else if (!setTable(recorder, text))
    throw new ReviewError('unreadable-line', text.slice(0, 100), recorder.place);
}

/** A game's first rolls and cube actions. They are the same in any format, and take no replay to read. */
export function rollsAndCallsOf({ acts }: PackedGame, most?: number): string[] {
  return acts.split(',', most).flatMap((act) => {
    const [, , word, first, second, , unplayed] = ACT.exec(act) ?? [];
    return word ?? (first && !unplayed ? [first, second].sort().join('') : []);
  });
}

/** Holds every act to the rules again. Throws a `ReviewError`. */
export function unpack({ games, unread, forfeited, ...match }: PackedMatch): Transcript {
  const acts = games.map((game) => game.acts.split(',').filter(Boolean));
  // Each act may have its table before it.
  const played = acts.flat().filter((act) => !TABLE.test(act));
  checkCount(played.length, REVIEW_LIMITS.acts, 'max-plays');
  const unpackGame = (game: PackedGame, at: number): GameTranscript => {
    const { winner, points, isResigned } = game;
    const recorder = recorderFor(match, game, at);
    for (const act of acts[at] ?? []) replay(recorder, act);
    return { ...recorder.finish(), winner, points, ...(isResigned && { isResigned }) };
  };
  return {
    ...match,
    games: games.map(unpackGame),
    ...(unread && { unread }),
    ...(forfeited && { forfeited }),
  };
}
