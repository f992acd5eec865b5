import * as z from 'zod';
import { type OnlineScheme, usualScheme } from '../../game/dice/index.js';
import { RefusedError } from '../../game/protocol/index.js';
import { readSettings } from '../config.js';
import type { RouteContext } from '../http/context.js';

/** Never `classic`, on which a player can load their own dice. */
export const settings = z.object({ RATED_DICE: z.enum(['sealed', 'live', 'mixed']).optional() });

/** Not even the server can foresee these, so a rated match may always have them. The first on offer is the default. */
const UNFORESEEABLE: readonly OnlineScheme[] = ['sealed', 'live'];

/** The dice of a match between strangers. A rated one has only those that the operator has chosen for it. */
export function diceFor(
  { config, env }: Pick<RouteContext, 'config' | 'env'>,
  isRated: boolean,
  asked?: OnlineScheme,
): OnlineScheme {
  const usual = UNFORESEEABLE.find((name) => config.DICE_SCHEMES.includes(name)) ?? 'sealed';
  const { RATED_DICE = usual } = readSettings(settings, env);
  const dice = asked ?? (isRated ? RATED_DICE : usualScheme(config.DICE_SCHEMES));
  const allowed: readonly OnlineScheme[] = config.DICE_SCHEMES.filter(
    (offered) => !isRated || UNFORESEEABLE.includes(offered) || offered === RATED_DICE,
  );
  if (allowed.includes(dice)) return dice;
  const message = `This server plays ${isRated ? 'rated ' : ''}matches on ${allowed.join(', ') || 'no'} dice, not on ${dice}.`;
  throw new RefusedError({ code: 'scheme-not-offered', message });
}
