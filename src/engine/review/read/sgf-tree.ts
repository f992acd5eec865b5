// The syntax of the Smart Game Format: https://www.red-bean.com/sgf/sgf4.html
import { checkCount, REVIEW_LIMITS } from '../limits.js';
import { ReviewError } from '../review-error.js';

export interface SgfNode {
  readonly line: number;
  readonly properties: Map<string, string[]>;
}

interface Token {
  readonly text: string;
  readonly line: number;
}

/** A property's name, a line break, or any other single sign. */
const TOKEN = /[A-Za-z]+|[\S\n]/g;
const LONGEST_VALUE = 200;
const GAME_START = /\(\s*;/g;

function breaksIn(text: string): number {
  let breaks = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) breaks++;
  return breaks;
}

/** Past the bracket that closes a value, or past the text. A regular expression would overflow its stack. */
function endOfValue(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== ']') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

/** The tokens of each game in turn. Whatever stands between the games is passed over. */
function* tokensOf(text: string): Generator<Token> {
  const [tokens, starts] = [new RegExp(TOKEN), new RegExp(GAME_START)];
  let [line, depth] = [1, 0];
  for (;;) {
    if (depth === 0) {
      starts.lastIndex = tokens.lastIndex;
      const start = starts.exec(text)?.index ?? text.length;
      line += breaksIn(text.slice(tokens.lastIndex, start));
      tokens.lastIndex = start;
    }
    const found = tokens.exec(text);
    if (!found) return;
    if (found[0] === '[') tokens.lastIndex = endOfValue(text, tokens.lastIndex);
    const token = text.slice(found.index, tokens.lastIndex);
    if (token === '(') checkCount(++depth, REVIEW_LIMITS.nesting, 'max-nesting');
    if (token === ')') depth--;
    if (token !== '\n') yield { text: token, line };
    line += breaksIn(token);
  }
}

function unescaped(token: string): string {
  return token
    .slice(1, -1)
    .slice(0, LONGEST_VALUE)
    .replace(/\\\r?\n/g, '')
    .replace(/\\([\s\S])/g, '$1');
}

/**
 * The main line of each game: the first branch wherever there are several. Only the `wanted` properties are kept,
 * and a node with none of them is left out.
 */
export function parseMainLines(text: string, wanted: ReadonlySet<string>): SgfNode[][] {
  const games: SgfNode[][] = [];
  let [depth, kept, isMainLine, name] = [0, 0, false, ''];
  let node: SgfNode | undefined;
  for (const { text: token, line } of tokensOf(text)) {
    if (token === '(') {
      if (depth++ > 0) continue;
      checkCount(games.push([]), REVIEW_LIMITS.games, 'max-games');
      isMainLine = true;
    } else if (token === ')') {
      depth--;
      isMainLine = false;
    } else if (token === ';') {
      [node, name] = [undefined, ''];
    } else if (/^[A-Za-z]/.test(token)) {
      // Old versions of the format let a name have small letters, which do not count.
      name = token.replace(/[a-z]/g, '');
    } else if (!token.endsWith(']') || token.length < 2) {
      throw new ReviewError('unreadable-line', `${name}${token}`.slice(0, 40), { game: games.length, line });
    } else if (isMainLine && wanted.has(name)) {
      if (!node) {
        node = { line, properties: new Map() };
        games.at(-1)?.push(node);
      }
      const values = node.properties.get(name) ?? [];
      node.properties.set(name, values);
      values.push(unescaped(token));
      // A game's heading has a dozen values, and a board that is set up has thirty.
      if (++kept > 2 * REVIEW_LIMITS.acts) checkCount(kept, REVIEW_LIMITS.acts, 'max-plays');
    }
  }
  return games;
}
