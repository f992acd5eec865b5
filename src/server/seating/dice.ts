import { type OnlineScheme, usualScheme } from '../../game/dice/index.js';
import { refused } from '../../game/protocol/index.js';
import type { Config } from '../config.js';

/** Not even the server can foresee these, so a rated match may always have them. The first on offer is the default. */
export const UNFORESEEABLE: readonly OnlineScheme[] = ['sealed', 'live'];

export function usualDice({ DICE_SCHEMES, RATED_DICE }: Config, isRated: boolean): OnlineScheme {
  if (!isRated) return usualScheme(DICE_SCHEMES);
  return RATED_DICE ?? UNFORESEEABLE.find((name) => DICE_SCHEMES.includes(name)) ?? 'sealed';
}

/** A rated match has other dice than those only if the operator has chosen them for it. */
export function requireDice(
  { DICE_SCHEMES, RATED_DICE }: Config,
  isRated: boolean,
  dice: OnlineScheme,
): void {
  const allowed = DICE_SCHEMES.filter(
    (name) => !isRated || UNFORESEEABLE.includes(name) || name === RATED_DICE,
  );
  if (allowed.includes(dice)) return;
  const message = `This server offers ${allowed.join(', ') || 'no'} dice${isRated ? ' for rated matches' : ''}, not ${dice}.`;
  throw refused('scheme-not-offered', message);
}
