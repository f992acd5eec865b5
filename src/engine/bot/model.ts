import { base64 } from '@scure/base';
import { startPosition, type Variant } from '../../game/rules/index.js';
import compiled from './compiled.json' with { type: 'json' };
import { Evaluator } from './evaluator.js';
import { Kernel, type Path } from './kernel.js';
import { MatchEquity } from './match-equity.js';
import { blend, reverse } from './outcomes.js';
import backgammon from './weights/backgammon.json' with { type: 'json' };
import longNardy from './weights/long-nardy.json' with { type: 'json' };
import { readWeightsFile, type WeightsFile } from './weights-file.js';

const WEIGHTS: Readonly<Record<Variant, WeightsFile>> = { backgammon, 'long-nardy': longNardy };

/** What the computer knows of one variant. */
export interface Model {
  readonly evaluator: Evaluator;
  readonly equity: MatchEquity;
}

const loaded: Partial<Record<Variant, Model>> = {};

function codeOf(path: Path): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(base64.decode(compiled[path]));
}

export function startEvaluator(variant: Variant, path: Path): Evaluator {
  const kernel = new Kernel(new WebAssembly.Module(codeOf(path)), variant);
  readWeightsFile(WEIGHTS[variant], kernel.weights);
  return new Evaluator(kernel);
}

function load(variant: Variant): Model {
  const start = startPosition(variant);
  // Safari before 16.4 has no vector instructions.
  const evaluator = startEvaluator(variant, WebAssembly.validate(codeOf('vector')) ? 'vector' : 'plain');
  const starter = evaluator.beforeRoll(start);
  return { evaluator, equity: new MatchEquity(blend(starter, reverse(starter), 0.5)) };
}

export function modelOf(variant: Variant): Model {
  loaded[variant] ??= load(variant);
  return loaded[variant];
}
