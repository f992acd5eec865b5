import { backgammon } from './backgammon.js';
import { longNardy } from './long-nardy.js';
import type { Position } from './position.js';
import { VARIANTS, type Variant, type VariantRules } from './variant.js';

export function rulesOf(variant: Variant): VariantRules {
  switch (variant) {
    case 'backgammon':
      return backgammon;
    case 'long-nardy':
      return longNardy;
    default:
      throw new RangeError(`Unknown variant "${variant}": use ${VARIANTS.join(' or ')}.`);
  }
}

export function startPosition(variant: Variant): Position {
  const { start } = rulesOf(variant);
  return { own: start, opp: start };
}
