import { BAR, OFF, type Step } from '../../../game/rules/index.js';

const PATH = /^(?:\d\d?|b|bar)\*?(?:\/(?:\d\d?|off|[of])\*?){1,4}(?:\(([1-4])\))?\*?$/;

function placeOf(name: string): number {
  if (name.startsWith('b')) return BAR;
  return /^[of]/.test(name) ? OFF : Number.parseInt(name, 10);
}

/** The moves between the points that a path such as `bar/20/15(2)` names. Each may take several dice. */
function movesOf(path: string): Step[] | undefined {
  const [whole, repeats = 1] = PATH.exec(path) ?? [];
  const places = path.split('/').map(placeOf);
  if (!whole || places.some((place) => place > BAR)) return undefined;
  const once = places.slice(1).map((to, at): Step => [places[at] ?? OFF, to]);
  // `0/0` stands for a die that had nothing left to move.
  return Array(Number(repeats))
    .fill(once.filter(([from, to]) => from !== to))
    .flat();
}

/** The moves of a play as programs write it, without its roll. Undefined for a text that is no play. */
export function parseMoves(written: string): Step[] | undefined {
  const text = written
    .toLowerCase()
    .replace(/[!?]+|\[[^[\]]*\]/g, ' ')
    .replace(/ ?[/-] ?/g, '/')
    .replace(/ ?\( ?(\d) ?\)/g, '($1)')
    .trim();
  // "Cannot Move", in any words.
  if (!/[\d/]/.test(text)) return [];
  const paired = text.includes('/') ? text : text.replace(/([^ ,]+) +([^ ,]+)/g, '$1/$2');
  const paths = paired.split(/[ ,]+/).filter(Boolean).map(movesOf);
  return paths.every((path) => path !== undefined) ? paths.flat() : undefined;
}
