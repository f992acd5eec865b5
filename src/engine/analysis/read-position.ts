import { checkPosition, POSITION_LIMITS } from './check-position.js';
import { MATCH_ID_LENGTH, parseGnubgId } from './gnubg-id.js';
import type { MatchPosition } from './match-position.js';
import { PositionError } from './position-error.js';
import { PREFIXES, parseXgid } from './xgid.js';

/** A line may have been broken inside the board, which has no other place for white space. */
const NAMED_XGID = /\b(XGID|LNID)\s*[=:\s]\s*([^:]*(?::\s?[-\w]*)*)/gi;
const BARE_XGID = /()([-–—A-Za-z]{10,40}(?::[-\w]*){3,})/g;

const NAMED_POSITION_ID =
  /\b(?:Position|GNU ?(?:bg|Backgammon)) ?ID\s*[=:\s]\s*([A-Z\d+/]+)=*(?:\s*:\s*([A-Z\d+/]+)| ([A-Z\d+/]{12})\b)?/gi;
const NAMED_MATCH_ID = /\bMatch ?ID\s*[=:\s]\s*([A-Z\d+/]+)/gi;
/** Without its name it could be any word, so it must be all there is, or have its Match ID after a colon. */
const LONE_GNUBG_ID = /^\W*?([A-Z\d+/]{12,16})=*(?:[\s:]+([A-Z\d+/]+))?\W*$/gi;
const JOINED_GNUBG_ID = /(?<![A-Z\d+/])([A-Z\d+/]{14}):([A-Z\d+/]{12})(?![A-Z\d+/])/gi;

/** The groups of the pattern's one match. The same ID may stand twice, as in a link and its text. */
function only(text: string, pattern: RegExp): (string | undefined)[] | undefined {
  const [first, ...others] = Array.from(text.matchAll(pattern), (match) => match.slice(1));
  if (others.some((other) => other.join() !== first?.join())) throw new PositionError('several-ids');
  return first;
}

function findXgid(text: string): MatchPosition | undefined {
  const [prefix, id] = only(text, NAMED_XGID) ?? only(text, BARE_XGID) ?? [];
  const variant = prefix?.toUpperCase() === PREFIXES['long-nardy'] ? 'long-nardy' : 'backgammon';
  return id === undefined ? undefined : parseXgid(variant, id.replace(/\s/g, ''));
}

function findGnubgId(text: string): MatchPosition | undefined {
  const [first, joined, spaced] =
    only(text, NAMED_POSITION_ID) ?? only(text, JOINED_GNUBG_ID) ?? only(text, LONE_GNUBG_ID) ?? [];
  const second = joined ?? spaced ?? only(text, NAMED_MATCH_ID)?.[0];
  const isMatchIdFirst = first?.length === MATCH_ID_LENGTH && second?.length !== MATCH_ID_LENGTH;
  const [positionId, matchId] = isMatchIdFirst ? [second, first] : [first, second];
  if (positionId) return parseGnubgId(positionId, matchId);
  if (matchId) throw new PositionError('match-id-alone');
  return undefined;
}

/**
 * Finds the one position in whatever was pasted: an ID with or without its name, a program's whole diagram, or an
 * address. Throws a `PositionError` that names the cause.
 */
export function readPosition(pasted: string): MatchPosition {
  const most = POSITION_LIMITS.textLength;
  if (pasted.length > most) throw new PositionError('too-long', { most });
  const text = pasted
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/%[2-7][\dA-F]/gi, decodeURIComponent);
  const position = findXgid(text) ?? findGnubgId(text);
  if (!position) throw new PositionError('no-id');
  checkPosition(position);
  return position;
}
