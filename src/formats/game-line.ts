import { isSealed, makeThrow, type Sequence, type ThrowSource } from '../game/dice/index.js';
import type { GameResult } from '../game/match/index.js';
import { GAME_ENDINGS } from '../game/protocol/index.js';
import {
  BAR,
  type BySeat,
  OFF,
  SEATS,
  type Seat,
  type Step,
  type Throw,
  type WinValue,
} from '../game/rules/index.js';
import type { Call, GameStory, TurnTaken } from './story.js';

/** `unstated` is a roll with nothing written after it, which only texts from elsewhere have. */
export type Move = readonly Step[] | 'unplayed' | 'unstated';

export type GameEnd = GameResult | 'annulled' | 'unfinished';

/** One line of a game, in a match log or a journal. */
export type GameLine = (
  | { readonly type: 'share'; readonly n: number; readonly seat: Seat; readonly share: string }
  | { readonly type: 'key'; readonly seat: Seat; readonly key: string }
  /** Stands in for a key that was not given, so that the game can still be followed by hand. */
  | { readonly type: 'opened'; readonly seat: Seat; readonly throws: Sequence }
  | { readonly type: 'draw'; readonly throws: readonly Throw[] }
  | {
      readonly type: 'turn';
      readonly number: number;
      readonly seat: Seat;
      readonly dice: Throw;
      readonly move: Move;
    }
  | { readonly type: 'doubled'; readonly seat: Seat; readonly value: number }
  | { readonly type: 'resignation-offered'; readonly seat: Seat; readonly value: WinValue }
  | { readonly type: keyof typeof ANSWERS; readonly seat: Seat }
  | {
      readonly type: 'result';
      readonly end: GameEnd;
      readonly turns: number;
      readonly score: BySeat<number> | null;
    }
  /** Has the form of one of the others, with a die, a point or a value that does not exist. */
  | { readonly type: 'unreadable'; readonly text: string }
) & {
  /** The event that it tells of, or the line that it was read from. */
  readonly seq?: number;
  readonly line?: number;
  /** The number of its throw in the game, where the text states it. */
  readonly n?: number;
};

const ANSWERS = {
  took: 'takes',
  dropped: 'drops',
  'resignation-accepted': 'accepts',
  'resignation-declined': 'declines',
} as const;
const ANSWER_TYPES = ['took', 'dropped', 'resignation-accepted', 'resignation-declined'] as const;
const WIN_VALUES = [1, 2, 3] as const;

export function isRoll({ type }: GameLine): boolean {
  return type === 'draw' || type === 'turn';
}

export function makeMove(move: Move): string {
  if (move === 'unstated') return '';
  if (move === 'unplayed') return 'not played';
  return move.map(([from, to]) => `${from}/${to}`).join(' ') || 'no move';
}

export function makeScore({ white, black }: BySeat<number>): string {
  return `${white}-${black}`;
}

function makeDraw([first, second]: readonly Throw[]): string {
  if (first && second) return `white ${makeThrow(first)} black ${makeThrow(second)}`;
  return `white ${first?.[0]} black ${first?.[1]}`;
}

export function makeEnd(end: GameEnd): string {
  return typeof end === 'string' ? end : `${end.winner} wins ${end.points} by ${end.by}`;
}

export function makeGameLine(entry: GameLine): string {
  switch (entry.type) {
    case 'share':
      return `share ${entry.n} ${entry.seat} ${entry.share}`;
    case 'key':
      return `key ${entry.seat} ${entry.key}`;
    case 'opened':
      return `opened ${entry.seat} ${entry.throws}`;
    case 'draw':
      return `who starts: ${makeDraw(entry.throws)}`;
    case 'turn':
      return `${entry.number}. ${entry.seat} ${makeThrow(entry.dice)} ${makeMove(entry.move)}`.trimEnd();
    case 'doubled':
      return `${entry.seat} doubles to ${entry.value}`;
    case 'resignation-offered':
      return `${entry.seat} offers to resign for ${entry.value}`;
    case 'result':
      return `result: ${makeEnd(entry.end)}, turns ${entry.turns}${entry.score ? `, score ${makeScore(entry.score)}` : ''}`;
    case 'unreadable':
      return entry.text;
    default:
      return `${entry.seat} ${ANSWERS[entry.type]}`;
  }
}

export function parseSeat(text: string | undefined): Seat | undefined {
  return SEATS.find((seat) => seat === text);
}

function parseStep(text: string): Step | undefined {
  const [, from, to] = /^(\d\d?|bar)\/(\d\d?|off)\*?$/.exec(text) ?? [];
  const step: Step = [from === 'bar' ? BAR : Number(from), to === 'off' ? OFF : Number(to)];
  return step.every((place) => place <= BAR) ? step : undefined;
}

export function parseMove(text: string): Move | undefined {
  if (text === '') return 'unstated';
  if (text === 'not played') return 'unplayed';
  if (text === 'no move') return [];
  const steps = text.split(' ').map(parseStep);
  return steps.length <= 4 && steps.every((step) => step !== undefined) ? steps : undefined;
}

function parseEnd(text: string): GameEnd | undefined {
  if (text === 'annulled' || text === 'unfinished') return text;
  const [, seat, points, ending] = /^(\w+) wins (\d{1,9}) by (\w+)$/.exec(text) ?? [];
  const winner = parseSeat(seat);
  const by = GAME_ENDINGS.find((known) => known === ending);
  return winner && by && { winner, points: Number(points), by };
}

function parseResult(text: string): GameLine | undefined {
  const [, ending = '', turns, white, black] =
    /^result: ([^,]+), turns (\d{1,9})(?:, score (\d{1,9})-(\d{1,9}))?$/.exec(text) ?? [];
  const end = parseEnd(ending);
  const score = white ? { white: Number(white), black: Number(black) } : null;
  return end && { type: 'result', end, turns: Number(turns), score };
}

/** The lines that a log and a journal write alike: the cube, resignations and the result. */
export function parseCallOrResult(text: string): GameLine | undefined {
  const [, who, verb, amount] = /^(\w+) ([a-z ]+?)(?: (\d{1,9}))?$/.exec(text) ?? [];
  const seat = parseSeat(who);
  if (!seat) return parseResult(text);
  if (verb === 'doubles to' && amount) return { type: 'doubled', seat, value: Number(amount) };
  const value = WIN_VALUES.find((known) => String(known) === amount);
  if (verb === 'offers to resign for' && value) return { type: 'resignation-offered', seat, value };
  const type = ANSWER_TYPES.find((known) => ANSWERS[known] === verb);
  return type && { type, seat };
}

function sharesOf(source: ThrowSource | null, seq: number): GameLine[] {
  return SEATS.flatMap((seat) => {
    const share = source?.shares?.[seat];
    return share && source.n ? [{ type: 'share', n: source.n, seat, share, seq }] : [];
  });
}

function keyLinesOf({ keys, dice }: GameStory): GameLine[] {
  return SEATS.flatMap((seat): GameLine[] => {
    const [key, throws] = [keys[seat], isSealed(dice) && dice.opened[seat]];
    if (key) return [{ type: 'key', seat, key }];
    return throws ? [{ type: 'opened', seat, throws }] : [];
  });
}

function linesOfAction(action: TurnTaken | Call): GameLine[] {
  const { seq, seat } = action;
  switch (action.type) {
    case 'turn': {
      const { number, dice, steps, source } = action;
      return [...sharesOf(source, seq), { type: 'turn', number, seat, dice, move: steps ?? 'unplayed', seq }];
    }
    case 'doubled':
      return [{ type: 'doubled', seat, value: 2 * (action.before.cube?.value ?? 1), seq }];
    case 'resignation-offered':
      return [{ type: action.type, seat, value: action.value, seq }];
    default:
      return [{ type: action.type, seat, seq }];
  }
}

/** A turn's line stands where its move was made: after any offer that came between the roll and the move. */
function inWrittenOrder(actions: GameStory['actions']): GameStory['actions'] {
  const rank = (action: TurnTaken | Call): number =>
    2 * action.before.turnsPlayed + (action.type === 'turn' && action.steps ? 1 : 0);
  return actions.toSorted((a, b) => rank(a) - rank(b));
}

/** All the lines of a game. `score` is the match's score after it, where that is to be written. */
export function gameLinesOf(story: GameStory, score: BySeat<number> | null): GameLine[] {
  const turns = story.actions.filter(({ type }) => type === 'turn').length;
  return [
    ...keyLinesOf(story),
    ...story.draw.flatMap(({ seq, throws, sources }): GameLine[] => [
      ...sources.flatMap((source) => sharesOf(source, seq)),
      { type: 'draw', throws, seq },
    ]),
    ...inWrittenOrder(story.actions).flatMap(linesOfAction),
    { type: 'result', end: story.end ?? 'unfinished', turns, score },
  ];
}
