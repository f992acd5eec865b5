import { startPosition, type Variant } from '../rules/index.js';
import { Evaluator } from './evaluator.js';
import { MatchEquity, type Score, stake } from './match-equity.js';
import type { Network } from './network.js';
import { blend, type Payoffs, RESULTS, reverse } from './outcomes.js';
import backgammon from './weights/backgammon.json' with { type: 'json' };
import longNardy from './weights/long-nardy.json' with { type: 'json' };
import { parseWeightsFile, type WeightsFile } from './weights-file.js';

const WEIGHTS: Readonly<Record<Variant, WeightsFile>> = { backgammon, 'long-nardy': longNardy };

/** What the computer knows of one variant. */
export interface Knowledge {
  readonly network: Network;
  readonly equity: MatchEquity;
}

const loaded: Partial<Record<Variant, Knowledge>> = {};

function load(variant: Variant): Knowledge {
  const start = startPosition(variant);
  const network = parseWeightsFile(WEIGHTS[variant]);
  const starter = new Evaluator(variant, network).beforeRoll(start);
  return { network, equity: new MatchEquity(blend(starter, reverse(starter), 0.5)) };
}

export function knowledgeOf(variant: Variant): Knowledge {
  loaded[variant] ??= load(variant);
  return loaded[variant];
}

/** What each result does for the match, scaled so that a single loss is -1 and a single win 1. */
export function payoffsAt(score: Score, equity: MatchEquity): Payoffs {
  const after = (result: number): number => equity.afterGame(score, result * stake(score));
  return RESULTS.map((result) => (2 * (after(result) - after(-1))) / (after(1) - after(-1)) - 1);
}
