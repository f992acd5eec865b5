import {
  checkersOn,
  flip,
  hasBorneOffAll,
  legalPlays,
  OFF,
  type Play,
  type Position,
  pipsToHome,
  positionKey,
  type Step,
  type Throw,
} from '../../game/rules/index.js';
import type { Plies } from './evaluator.js';
import type { Level } from './level.js';
import { modelOf } from './model.js';
import { noiseOf } from './noise.js';
import type { Situation } from './situation.js';
import { skillOf } from './skill.js';

export interface JudgedPlay extends Play {
  /** Normalised, and allowing for the cube. */
  readonly equity: number;
}

/** At each depth only the `most` best plays are searched, and only those within `margin` of the favourite. */
const SHORTLISTS: readonly { plies: Plies; most: number; margin: number }[] = [
  { plies: 1, most: 8, margin: 0.14 },
  { plies: 2, most: 4, margin: 0.035 },
];

const CLEAR_SPREAD = 0.02;

/** Once the result is settled all plays are worth the same, and one that dawdles would look silly. */
function tidiness({ own }: Position): number {
  return 1e-5 * (checkersOn(own, OFF) - pipsToHome(own));
}

/** Best first. */
function judge(situation: Situation, plays: readonly Play[], plies: Plies, error = 0): JudgedPlay[] {
  const { evaluator, equity } = modelOf(situation.variant);
  const theirs = equity.stakesAt(situation).opposing;
  const { payoffs } = theirs;
  const judged = plays.map(({ steps, result }) => {
    const worth = -theirs.normalise(theirs.onTurn(evaluator.outlook(flip(result), plies, payoffs)));
    return { steps, result, equity: worth + tidiness(result) + (error && error * noiseOf(result)) };
  });
  return judged.sort((first, second) => second.equity - first.equity);
}

/**
 * The plays that were searched deepest, best first. The one that leads to `kept` is always among them.
 * Empty when nothing can move.
 */
export function rankPlays(situation: Situation, roll: Throw, kept?: Position): JudgedPlay[] {
  const keptKey = kept && positionKey(kept);
  let ranked = judge(situation, legalPlays(situation.variant, situation.position, roll), 0);
  for (const { plies, most, margin } of SHORTLISTS) {
    const floor = (ranked[0]?.equity ?? 0) - margin;
    const shortlist = ranked.filter(
      ({ equity, result }, rank) => (rank < most && equity > floor) || positionKey(result) === keptKey,
    );
    if (shortlist.length < 2) break;
    ranked = judge(situation, shortlist, plies);
  }
  return ranked;
}

/** How far apart the first and the last of some ranked plays are. */
export function spreadOf(ranked: readonly JudgedPlay[]): number {
  return (ranked[0]?.equity ?? 0) - (ranked.at(-1)?.equity ?? 0);
}

/** How far apart the best and the worst legal play are. A small gap may be the network's noise, so it is searched. */
export function spreadOfPlays(situation: Situation, roll: Throw): number {
  const ranked = judge(situation, legalPlays(situation.variant, situation.position, roll), 0);
  if (spreadOf(ranked) > CLEAR_SPREAD) return spreadOf(ranked);
  return spreadOf(judge(situation, [...ranked.slice(0, 1), ...ranked.slice(-1)], 2));
}

/** The steps of a legal play, none when nothing can move. */
export function choosePlay(situation: Situation, roll: Throw, level: Level): readonly Step[] {
  const { playError, looksAhead } = skillOf(level);
  const ranked = looksAhead
    ? rankPlays(situation, roll)
    : judge(situation, legalPlays(situation.variant, situation.position, roll), 0, playError);
  return (ranked.find(({ result }) => hasBorneOffAll(result.own)) ?? ranked[0])?.steps ?? [];
}
