import { OUTCOMES, type Sequence, throwOf, throwsOf } from '../dice/index.js';
import type { Throw } from '../rules/index.js';
import { isDouble, outcomeOf } from './counts.js';

/**
 * Imagine gamblers who bet on each throw of a sequence at fair odds, each on one kind of loading, from one
 * shared stake. On honest dice the chance that the stake ever grows k-fold is at most 1/k (Ville's inequality).
 * That bound is exact for any length, and already allows for every gambler and every stopping place,
 * so a sequence that is loaded only where it will be used cannot hide behind an honest tail.
 */

export const LOADINGS = ['outcomes', 'faces', 'doubles', 'pips', 'pattern'] as const;
export type Loading = (typeof LOADINGS)[number];

export interface Improbability {
  /** An upper bound on the chance that honest dice look this loaded. */
  readonly pValue: number;
  /** The kind of loading that fits best, and the place in the sequence at which it is plainest. */
  readonly loading: Loading;
  readonly throws: number;
}

/** An honest sequence gets a p-value this low at most once in a million. */
export const IMPROBABLE_BELOW = 1e-6;

/** Takes the next throw, and gives the factor by which the stake grows. Its mean on honest dice is 1. */
type Gambler = (dice: Throw) => number;

/** Bets on each class of throws by how often it has come so far, starting from `doubt` fair throws. */
function learner(chances: readonly number[], doubt: number): (index: number) => number {
  const counts = chances.map(() => 0);
  let total = 0;
  return (index) => {
    const seen = counts[index] ?? 0;
    counts[index] = seen + 1;
    return (seen / (chances[index] ?? 1) + doubt) / (total++ + doubt);
  };
}

function even(classes: number): number[] {
  return Array.from({ length: classes }, () => 1 / classes);
}

function pipsOf(dice: Throw): number {
  return (dice[0] + dice[1]) * (isDouble(dice) ? 2 : 1);
}

const ALL_THROWS = Array.from({ length: OUTCOMES }, (_, outcome) => throwOf(outcome));

/** Bets that each further pip makes a throw `odds` times as likely. */
function onPips(odds: number): Gambler {
  const mean = ALL_THROWS.reduce((sum, dice) => sum + odds ** pipsOf(dice), 0) / OUTCOMES;
  return (dice) => odds ** pipsOf(dice) / mean;
}

/** Bets on the cheat that comes first to mind: throwing `tries` times, and keeping the throw with most pips. */
function onBestOf(tries: number): Gambler {
  const share = (test: (pips: number) => boolean): number =>
    ALL_THROWS.map(pipsOf).filter(test).length / OUTCOMES;
  const factors = ALL_THROWS.map(pipsOf).map((pips) => {
    const [below, upTo] = [share((other) => other < pips), share((other) => other <= pips)];
    return (upTo ** tries - below ** tries) / (upTo - below);
  });
  return (dice) => factors[outcomeOf(dice)] ?? 1;
}

/** Bets most of the stake on these throws. */
function onThrows(isFavoured: (dice: Throw) => boolean): Gambler {
  const chance = ALL_THROWS.filter(isFavoured).length / OUTCOMES;
  return (dice) => (isFavoured(dice) ? 0.95 / chance : 0.05 / (1 - chance));
}

/** These have no memory, so a fresh stake can join them at any throw. */
const STEADY_GAMBLERS: readonly [Loading, Gambler][] = [
  ['pips', onPips(1.1)],
  ['pips', onBestOf(2)],
  ['pips', onBestOf(3)],
  ['pips', onThrows((dice) => isDouble(dice) && dice[0] >= 4)],
  ['doubles', onThrows(isDouble)],
];

function newLearners(): [Loading, Gambler][] {
  const outcome = learner(even(OUTCOMES), OUTCOMES);
  const face = learner(even(6), 6);
  const double = learner([5 / 6, 1 / 6], 4);
  const successors = ALL_THROWS.map(() => learner(even(OUTCOMES), 6));
  let previous = 0;
  const followUp: Gambler = (dice) => {
    const successor = successors[previous];
    previous = outcomeOf(dice);
    return successor?.(previous) ?? 1;
  };
  return [
    ['outcomes', (dice) => outcome(outcomeOf(dice))],
    ['faces', (dice) => face(dice[0] - 1) * face(dice[1] - 1)],
    ['doubles', (dice) => double(Number(isDouble(dice)))],
    ['pattern', followUp],
  ];
}

/** A player throws about this often in a long game. A loaded run may begin at any of those throws. */
const THROWS_IN_GAME = 64;

/** The share of a steady gambler's stake that joins at each throw: half at the first, and the rest evenly. */
function instalment(index: number): number {
  if (index === 0) return 1 / 2;
  return index <= THROWS_IN_GAME ? 1 / 2 / THROWS_IN_GAME : 0;
}

/** A learner bets all its stake from one throw on: the first, or one in the middle of the game. */
const LEARNERS_BEGIN_AT = [0, 16];

interface Bettor {
  readonly loading: Loading;
  readonly bet: Gambler;
  readonly joining: (index: number) => number;
  stake: number;
  /** What has yet to join. */
  purse: number;
}

function newTeam(): Bettor[] {
  const bettor = ([loading, bet]: [Loading, Gambler], joining: Bettor['joining']): Bettor => ({
    loading,
    bet,
    joining,
    stake: 0,
    purse: 1,
  });
  return [
    ...LEARNERS_BEGIN_AT.flatMap((first) =>
      newLearners().map((gambler) => bettor(gambler, (index) => Number(index === first))),
    ),
    ...STEADY_GAMBLERS.map((gambler) => bettor(gambler, instalment)),
  ];
}

/** Keeps the stakes within floating point. The evidence is overwhelming long before. */
const ENOUGH = 1e100;

/** How hard it is to believe that a sequence came from fair, independent dice, from the place where play began. */
export function improbability(sequence: Sequence, start = 1): Improbability {
  const team = newTeam();
  let best: Improbability = { pValue: 1, loading: 'outcomes', throws: 0 };
  for (const [index, dice] of throwsOf(sequence)
    .slice(start - 1)
    .entries()) {
    let total = 0;
    for (const gambler of team) {
      const joining = gambler.joining(index);
      gambler.purse -= joining;
      if (joining > 0 || gambler.stake > 0) gambler.stake = (gambler.stake + joining) * gambler.bet(dice);
      total += gambler.stake + gambler.purse;
    }
    const pValue = team.length / total;
    if (pValue >= best.pValue) continue;
    const { loading } = team.reduce((richest, other) => (other.stake > richest.stake ? other : richest));
    best = { pValue, loading, throws: start + index };
    if (total > ENOUGH) break;
  }
  return best;
}

/** The p-value of the most improbable of `tests` sequences, given its own (Bonferroni). */
export function amongMany(pValue: number, tests: number): number {
  return Math.min(1, pValue * tests);
}
