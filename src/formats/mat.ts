import { type MatchState, positionOf } from '../game/match/index.js';
import type { MatchEvent } from '../game/protocol/index.js';
import { type BySeat, hitsOf, type Seat } from '../game/rules/index.js';
import { type Call, type GameStory, storyOf, type TurnTaken } from './story.js';

/** GNU Backgammon cuts a longer name, even inside a character. */
const NAME_BYTES = 31;
const CELL_WIDTH = 32;
const MARGIN = ' '.repeat(5);

interface Cell {
  readonly seat: Seat;
  readonly text: string;
}

function matName(name: string, fallback: string): string {
  // A colon ends a name for the reader, and crashes it when there is one too many. A comma begins a rating.
  const safe = name.replace(/[:,\s\p{Cc}]+/gu, ' ').trim();
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(NAME_BYTES));
  return safe.slice(0, read).trim() || fallback;
}

function turnText({ dice, steps, seat, before }: TurnTaken): string {
  const hits = hitsOf(before.variant, positionOf(before, seat), steps ?? []);
  const written = (steps ?? []).map((step, index) => ` ${step.join('/')}${hits[index] ? '*' : ''}`);
  return `${Math.max(...dice)}${Math.min(...dice)}:${written.join('')}`;
}

/** The format has no place for an offer to resign, and a roll that was never played would read as a blunder. */
function cellText(action: TurnTaken | Call, { end }: GameStory): string | undefined {
  switch (action.type) {
    case 'turn':
      // But GNU Backgammon does not score a game without a single roll.
      return action.steps || (end && action.number === 1) ? turnText(action) : undefined;
    case 'doubled':
      return ` Doubles => ${2 * (action.before.cube?.value ?? 1)}`;
    case 'took':
      return ' Takes';
    case 'dropped':
      return ' Drops';
    default:
      return undefined;
  }
}

/** The left cell is always padded: after a short row GNU Backgammon reads the right cell of the row before again. */
function columns(left: string, right: string): string {
  return `${left.padEnd(CELL_WIDTH - 1)} ${right}`;
}

/** White has the left column. The players alternate, so only the first row can start on the right. */
function rowsOf(cells: readonly Cell[]): string[] {
  const texts = [...(cells[0]?.seat === 'black' ? [''] : []), ...cells.map(({ text }) => text)];
  return Array.from({ length: Math.ceil(texts.length / 2) }, (_, row) => {
    const [left = '', right = ''] = texts.slice(2 * row);
    return `${String(row + 1).padStart(3)}) ${columns(left, right)}`;
  });
}

function winLine({ end }: GameStory): string[] {
  if (!end || end === 'annulled') return [];
  const text = ` Wins ${end.points} point${end.points === 1 ? '' : 's'}`;
  return [MARGIN + (end.winner === 'white' ? text : columns('', text))];
}

function gameLines(story: GameStory, number: number, names: BySeat<string>): string[] {
  const cells = story.actions.flatMap((action) => {
    const text = cellText(action, story);
    return text ? [{ seat: action.seat, text }] : [];
  });
  const heading = (seat: Seat): string => `${names[seat]} : ${story.scoreBefore[seat]}`;
  return [
    '',
    ` Game ${number}`,
    ` ${heading('white').padEnd(CELL_WIDTH + 3)} ${heading('black')}`,
    ...rowsOf(cells),
    ...winLine(story),
  ];
}

/** The format knows no end but the score, so a reader would take whoever led for the winner. */
function endComment({ outcome }: MatchState, names: BySeat<string>): string[] {
  if (!outcome || outcome.reason === 'score') return [];
  const winner = outcome.winner ? `${names[outcome.winner]} won` : 'nobody won';
  return [`; This match was not played out (${outcome.reason}). Whatever the score, ${winner}.`];
}

/** A backgammon match for analysis programs. An annulled game counts for nothing, and is left out. */
export function makeMat(events: readonly MatchEvent[], site: string): string {
  const { state, games } = storyOf(events);
  const { variant, length, number, cube } = state.terms;
  if (variant !== 'backgammon') throw new RangeError(`The .mat format cannot hold ${variant}.`);
  const names = {
    white: matName(state.white.name, 'White'),
    black: matName(state.black?.name ?? '', 'Black'),
  };
  const lines = [
    `; [Site "${site.replace(/["\p{Cc}]/gu, ' ')}"]`,
    `; [Match ID "${number}"]`,
    // GNU Backgammon passes over the tag, so a person must be told too.
    ...(cube ? [] : ['; [CubeLimit "1"]', '; This match was played without the doubling cube.']),
    ...endComment(state, names),
    '',
    ` ${length} point match`,
    ...games
      .filter(({ end }) => end !== 'annulled')
      .flatMap((story, index) => gameLines(story, index + 1, names)),
  ];
  return `${lines.join('\n')}\n`;
}
