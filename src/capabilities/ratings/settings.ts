import * as z from 'zod';
import { type OnlineScheme, usualScheme } from '../../dice/index.js';
import { RefusedError } from '../../protocol/index.js';
import { readSettings } from '../../server/config.js';
import type { RouteContext } from '../../server/routes/context.js';

/** Never `classic`, on which a player can load their own dice. */
export const settings = z.object({ RATED_DICE: z.enum(['live', 'mixed']).default('live') });

/** The dice of a match between strangers. A rated one has only those that the operator has chosen for it. */
export function diceFor(
  { config, env }: Pick<RouteContext, 'config' | 'env'>,
  isRated: boolean,
  asked?: OnlineScheme,
): OnlineScheme {
  const { RATED_DICE } = readSettings(settings, env);
  const dice = asked ?? (isRated ? RATED_DICE : usualScheme(config.DICE_SCHEMES));
  const allowed: readonly OnlineScheme[] = config.DICE_SCHEMES.filter(
    (offered) => !isRated || offered === 'live' || offered === RATED_DICE,
  );
  if (allowed.includes(dice)) return dice;
  const message = `This server plays ${isRated ? 'rated ' : ''}matches on ${allowed.join(', ') || 'no'} dice, not on ${dice}.`;
  throw new RefusedError({ code: 'scheme-not-offered', message });
}
