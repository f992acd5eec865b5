import {
  BAR,
  checkersOn,
  legalPlays,
  moveChecker,
  OFF,
  type Position,
  positionKey,
  rulesOf,
  type Step,
  type Throw,
} from '../../../game/rules/index.js';
import { type Place, ReviewError } from '../review-error.js';

const PATH = /^(?:\d\d?|bar)\*?(?:\/(?:\d\d?|off)\*?){1,4}(?:\(([1-4])\))?\*?$/;
const NO_MOVE = /^(?:can(?:not|['’]t) move|no move)?$/;

/** The stretches between the points that a path such as `bar/20/15(2)` names. Each may take several dice. */
function stretchesOf(path: string): Step[] | undefined {
  const [whole, repeats = 1] = PATH.exec(path) ?? [];
  if (!whole) return undefined;
  const places = path.split('/').map((name) => {
    if (name.startsWith('bar')) return BAR;
    return name.startsWith('off') ? OFF : Number.parseInt(name, 10);
  });
  const once = places.slice(1).map((to, at): Step => [places[at] ?? OFF, to]);
  return once.every(([from, to]) => from <= BAR && to < from)
    ? Array(Number(repeats)).fill(once).flat()
    : undefined;
}

/** Hits only where a stretch ends. */
function asWritten(position: Position, stretches: readonly Step[]): Position {
  const { opposite } = rulesOf('backgammon');
  return stretches.reduce(({ own, opp }, [from, to]) => {
    const hits = to !== OFF && checkersOn(opp, opposite(to)) === 1;
    return { own: moveChecker(own, from, to), opp: hits ? moveChecker(opp, opposite(to), BAR) : opp };
  }, position);
}

/** The steps, one to a die, of a play as programs write it. Undefined if there is a play to make and none is written. */
export function parsePlay(
  position: Position,
  roll: Throw,
  cell: string,
  place: Place,
): readonly Step[] | undefined {
  const text = cell
    .slice(cell.indexOf(':') + 1)
    .trim()
    .toLowerCase();
  const plays = legalPlays('backgammon', position, roll);
  if (/^\?*$/.test(text) && (text !== '' || plays.length > 0)) return undefined;
  if (NO_MOVE.test(text)) return [];
  if (text.startsWith('illegal')) throw new ReviewError('illegal-move', `"${cell}"`, place);

  const paths = text.replaceAll(' (', '(').split(/[ ,]+/).filter(Boolean).map(stretchesOf);
  if (!paths.every((path) => path !== undefined)) throw new ReviewError('unreadable-line', cell, place);
  const written = asWritten(position, paths.flat());
  const fitting = plays.filter(({ result }) =>
    result.own.every((checkers, at) => checkers === written.own[at]),
  );
  const exact = fitting.find(({ result }) => positionKey(result) === positionKey(written));
  if (!exact && fitting.length > 1) throw new ReviewError('ambiguous-move', `"${cell}"`, place);
  const play = exact ?? fitting[0];
  if (!play) throw new ReviewError('illegal-move', `"${cell}"`, place);
  return play.steps;
}
