import { type Act, type MatchState, refusalOf } from '../../../game/match/index.js';
import { RefusedError } from '../../../game/protocol/index.js';

declare const isAllowed: unique symbol;

/** Only `allowed` makes one, so no plan can hold an act that the rules have not seen. */
export type AllowedAct = Act & { readonly [isAllowed]: true };

export function allowed(state: MatchState, act: Act): AllowedAct {
  const refusal = refusalOf(state, act);
  if (refusal) throw new RefusedError(refusal);
  return act as AllowedAct;
}
