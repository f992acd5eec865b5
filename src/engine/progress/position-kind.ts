// Sorts positions into the kinds that players name, by where the checkers stand. docs/progress.md states the rules.
import {
  BAR,
  CHECKERS,
  checkersOn,
  flip,
  HEAD,
  HOME_SIZE,
  OFF,
  type Position,
  pipCount,
  pipsToHome,
  rearmost,
  rulesOf,
  type Side,
  type Variant,
} from '../../game/rules/index.js';

export type PositionKind =
  | 'opening'
  | 'middle-game'
  | 'race'
  | 'bear-off'
  | 'saving-gammon'
  // Only in backgammon:
  | 'blitz'
  | 'under-blitz'
  | 'priming'
  | 'primed'
  | 'prime-against-prime'
  | 'holding-game'
  | 'against-holding-game'
  | 'backgame'
  | 'against-backgame'
  | 'bear-off-with-contact'
  | 'waiting-for-shot'
  // Only in long nardy:
  | 'leaving-head'
  | 'blocking'
  | 'blocked'
  | 'mutual-blocks'
  | 'bearing-in'
  | 'saving-mars';

const OPENING_TURNS = 6;
const PRIME_POINTS = 4;
const BACKGAME_DEFICIT = 60;
/** A blitz needs so many checkers on the attacker's eleven lowest points. */
const BLITZ = { zone: 11, checkers: 9 };
const OPPONENTS_BAR_POINT = 18;

const OPENING_HEAD = 11;
const BLOCK_POINTS = 5;
const HALF_WAY = 12;

/** A roll moves about eight pips, and bears off about two checkers. With a little to spare, this is the rate. */
const PIPS_PER_CHECKER_OFF = 3;

function isHome(side: Side): boolean {
  return rearmost(side) <= HOME_SIZE;
}

function pointsMadeFrom(side: Side, lowest: number): number {
  return side.slice(lowest, BAR).filter((checkers) => checkers >= 2).length;
}

function anchorsOf(side: Side): number {
  return pointsMadeFrom(side, BAR - HOME_SIZE);
}

/** The most points in a row that `own` has closed in front of the opponent's last checker. */
function longestWall(variant: Variant, { own, opp }: Position): number {
  const toClose = variant === 'backgammon' ? 2 : 1;
  let [longest, run] = [0, 0];
  for (let point = rearmost(opp) - 1; point > OFF; point--) {
    run = checkersOn(own, rulesOf(variant).opposite(point)) >= toClose ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

function risksGammon({ own, opp }: Position): boolean {
  const left = CHECKERS - checkersOn(opp, OFF);
  return isHome(opp) && checkersOn(own, OFF) === 0 && pipsToHome(own) >= PIPS_PER_CHECKER_OFF * left;
}

function playsBackgame({ own, opp }: Position): boolean {
  return anchorsOf(own) >= 2 && pipCount(own) - pipCount(opp) >= BACKGAME_DEFICIT;
}

function blitzes({ own, opp }: Position): boolean {
  const inZone = own.slice(1, BLITZ.zone + 1).reduce((sum, checkers) => sum + checkers);
  return checkersOn(opp, BAR) > 0 && anchorsOf(opp) === 0 && inZone >= BLITZ.checkers;
}

function holds({ own, opp }: Position): boolean {
  return pointsMadeFrom(own, OPPONENTS_BAR_POINT) > 0 && rearmost(opp) < OPPONENTS_BAR_POINT;
}

function backgammonKind(position: Position, turnsPlayed: number): PositionKind {
  const { own, opp } = position;
  const theirs = flip(position);
  const hasContact = rearmost(own) + rearmost(opp) > BAR;
  if (!hasContact) return isHome(own) ? 'bear-off' : risksGammon(position) ? 'saving-gammon' : 'race';
  if (turnsPlayed < OPENING_TURNS) return 'opening';
  if (playsBackgame(position)) return 'backgame';
  if (playsBackgame(theirs)) return 'against-backgame';
  if (isHome(own)) return 'bear-off-with-contact';
  if (isHome(opp)) return 'waiting-for-shot';
  if (blitzes(position)) return 'blitz';
  if (blitzes(theirs)) return 'under-blitz';
  if (holds(position)) return 'holding-game';
  if (holds(theirs)) return 'against-holding-game';
  const [primes, isPrimed] = [position, theirs].map((it) => longestWall('backgammon', it) >= PRIME_POINTS);
  if (primes) return isPrimed ? 'prime-against-prime' : 'priming';
  return isPrimed ? 'primed' : 'middle-game';
}

function longNardyKind(position: Position): PositionKind {
  const { own } = position;
  if (isHome(own)) return 'bear-off';
  if (risksGammon(position)) return 'saving-mars';
  if (checkersOn(own, HEAD) >= OPENING_HEAD) return 'opening';
  const [blocks, isBlocked] = [position, flip(position)].map(
    (it) => longestWall('long-nardy', it) >= BLOCK_POINTS,
  );
  if (blocks) return isBlocked ? 'mutual-blocks' : 'blocking';
  if (isBlocked) return 'blocked';
  if (checkersOn(own, HEAD) > 0) return 'leaving-head';
  return rearmost(own) <= HALF_WAY ? 'bearing-in' : 'middle-game';
}

/** As `own` sees it. `turnsPlayed` counts the turns of both players. */
export function kindOf(variant: Variant, position: Position, turnsPlayed: number): PositionKind {
  return variant === 'backgammon' ? backgammonKind(position, turnsPlayed) : longNardyKind(position);
}
