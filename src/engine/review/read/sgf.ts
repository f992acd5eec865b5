// Backgammon in the Smart Game Format, as GNU Backgammon saves it: https://www.red-bean.com/sgf/backgammon.html
import { BAR, bySeat, OFF, type Seat, type Side, type Step } from '../../../game/rules/index.js';
import { sideWith } from '../../analysis/check-position.js';
import { ReviewError } from '../review-error.js';
import { parseMainLines, type SgfNode } from './sgf-tree.js';
import type { Entry, SetupEntry, WrittenEnding, WrittenGame, WrittenMatch } from './written.js';

const PROPERTIES = new Set('GM MI RU RE PW PB W B PL DI AW AB CV CO CP'.split(' '));
const SEAT_OF_LETTER: Readonly<Record<string, Seat>> = { w: 'white', b: 'black' };
const MOVE = /^([1-6])([1-6])((?:[a-y][a-z]){0,4})$/;

function valueIn(node: SgfNode | undefined, name: string): string | undefined {
  return node?.properties.get(name)?.[0]?.trim();
}

function seatIn(value = ''): Seat | undefined {
  return SEAT_OF_LETTER[value.charAt(0).toLowerCase()];
}

/** `a` is White's point 1 and Black's 24. */
function placeOf(letter: string, seat: Seat): number {
  if (letter === 'y') return BAR;
  if (letter === 'z') return OFF;
  const point = letter.charCodeAt(0) - 'a'.charCodeAt(0) + 1;
  return seat === 'white' ? point : BAR - point;
}

function moveOf(value: string, seat: Seat, line: number): Entry {
  const text = value.replace(/\s/g, '').toLowerCase().slice(0, 40);
  if (text === 'double' || text === 'take' || text === 'drop') return { type: text, line, text, seat };
  const [, first, second, letters] = MOVE.exec(text) ?? [];
  if (letters === undefined) return { type: 'unreadable', line, text, seat };
  const moves = (letters.match(/../g) ?? []).map(
    (pair): Step => [placeOf(pair.charAt(0), seat), placeOf(pair.charAt(1), seat)],
  );
  const written = moves.map(([from, to]) => ` ${from === BAR ? 'bar' : from}/${to === OFF ? 'off' : to}`);
  const roll = [Number(first), Number(second)] as const;
  return { type: 'roll', line, text: `${first}${second}:${written.join('')}`, seat, roll, moves };
}

function sideOf(letters: readonly string[], seat: Seat): Side {
  const places = letters.map((letter) => placeOf(letter, seat));
  return sideWith(Array.from({ length: BAR }, (_, at) => places.filter((place) => place === at + 1).length));
}

/** The standard names the cube's owner `CO`, and GNU Backgammon `CP`. */
function setupOf(node: SgfNode): Entry[] {
  const { line, properties } = node;
  const checkers = { white: properties.get('AW'), black: properties.get('AB') };
  const [value, owner] = [valueIn(node, 'CV'), valueIn(node, 'CO') ?? valueIn(node, 'CP')];
  const setup: SetupEntry = { type: 'setup', line, text: 'AW AB', seat: undefined };
  const entries: Entry[] = [];
  if (checkers.white || checkers.black)
    entries.push({ ...setup, sides: bySeat((seat) => sideOf(checkers[seat] ?? [], seat)) });
  if (value && Number.isInteger(Math.log2(Number(value))) && Number(value) >= 1)
    entries.push({ ...setup, cube: { value: Number(value) } });
  // On a heading, `CP` is a copyright.
  if (owner && /^[wbc]$/.test(owner)) entries.push({ ...setup, cube: { owner: seatIn(owner) ?? null } });
  return entries;
}

/** `DI` is a roll without a play. It is void if that player goes on to act, or if the game is then set up. */
function entriesOf(nodes: readonly SgfNode[]): Entry[] {
  const entries: Entry[] = [];
  let dice: { readonly at: number; readonly seat: Seat } | undefined;
  let turn: Seat | undefined;
  const add = (entry: Entry): void => {
    const isVoid = entry.type === 'setup' ? dice?.at === 0 : dice?.seat === entry.seat;
    if (dice && isVoid) entries.splice(dice.at, 1);
    if (isVoid || entry.type !== 'setup') dice = undefined;
    entries.push(entry);
  };
  for (const node of nodes) {
    setupOf(node).forEach(add);
    turn = seatIn(valueIn(node, 'PL')) ?? turn;
    const [white, black, roll] = ['W', 'B', 'DI'].map((name) => valueIn(node, name));
    if (white) add(moveOf(white, 'white', node.line));
    else if (black) add(moveOf(black, 'black', node.line));
    else if (roll && turn && MOVE.test(roll)) {
      add(moveOf(roll, turn, node.line));
      dice = { at: entries.length - 1, seat: turn };
    }
  }
  const last = entries.at(-1);
  return dice && last?.type === 'roll' ? entries.with(-1, { ...last, moves: undefined }) : entries;
}

function matchInfoOf(root: SgfNode | undefined, tag: string): number | undefined {
  const pattern = new RegExp(`^\\s*${tag}\\s*:\\s*(\\d{1,9})\\s*$`, 'i');
  const [value] = (root?.properties.get('MI') ?? []).flatMap((info) => pattern.exec(info)?.[1] ?? []);
  return value === undefined ? undefined : Number(value);
}

function rulesIn(root: SgfNode | undefined): string[] | undefined {
  return valueIn(root, 'RU')?.toLowerCase().split(':');
}

function endingOf(root: SgfNode): WrittenEnding | undefined {
  const [, winner, points] = /^([WB])\+(\d{0,9})/i.exec(valueIn(root, 'RE') ?? '') ?? [];
  return winner
    ? { line: root.line, winner: seatIn(winner), points: Number(points) || undefined }
    : undefined;
}

function gameOf(root: SgfNode, nodes: readonly SgfNode[], isFirst: boolean): WrittenGame {
  const [white, black] = [matchInfoOf(root, 'ws'), matchInfoOf(root, 'bs')];
  const isCrawford = rulesIn(root)?.includes('crawfordgame');
  return {
    line: root.line,
    score: (white ?? black) === undefined ? undefined : { white: white ?? 0, black: black ?? 0 },
    // Not every program marks the Crawford game, and after the first game the score tells.
    crawford: isFirst ? isCrawford : isCrawford || undefined,
    entries: entriesOf(nodes),
    ending: endingOf(root),
  };
}

export function isSgf(text: string): boolean {
  return /\(\s*;/.test(text) && /GM\s*\[6\]/.test(text);
}

/** Undefined if no game in the text is backgammon. Analysis, comments and side lines are passed over. */
export function parseSgf(text: string): WrittenMatch | undefined {
  const trees = parseMainLines(text, PROPERTIES).filter(([root]) => valueIn(root, 'GM') === '6');
  const [first] = trees[0] ?? [];
  if (!first) return undefined;
  const length = matchInfoOf(first, 'length') ?? 0;
  const rules = rulesIn(first);
  const variation = rules?.find((rule) => rule.startsWith('hypergammon'));
  if (variation) throw new ReviewError('unknown-rule', variation.slice(0, 20), { game: 1, line: first.line });
  const games = trees.map((nodes, at) => {
    const [root = first] = nodes;
    if ((matchInfoOf(root, 'length') ?? length) !== length)
      throw new ReviewError('several-matches', '', { line: root.line });
    return gameOf(root, nodes, at === 0);
  });
  const nameIn = (name: string): string => (valueIn(first, name) ?? '').replace(/\s/g, ' ');
  return {
    source: 'sgf',
    length,
    names: { white: nameIn('PW'), black: nameIn('PB') },
    rules: {
      cube: !rules?.includes('nocube'),
      crawford: rules?.includes('crawford') ?? true,
      jacoby: rules?.includes('jacoby') ?? false,
      nackgammon: rules?.includes('nackgammon') ?? false,
    },
    games,
  };
}
