import { createMatch } from '../../sdk/api.js';
import { SERVER } from '../online/links.js';
import { takeSeat } from '../online/seats.js';
import { usePreferences } from '../preferences.js';
import { useSite } from '../ui/site.js';
import { clockOf, cubeOf, diceFor, useMatchOptions } from './match-options.js';

/** Seats the player on their remembered options, and gives the match's id. */
export async function startMatch(): Promise<string> {
  const { name } = usePreferences.getState();
  const options = useMatchOptions.getState();
  const { variant, length, privateChat, listed } = options;
  const dice = diceFor(options, useSite.getState().schemes);
  const ticket = await createMatch(SERVER, {
    name,
    variant,
    length,
    clock: clockOf(options),
    cube: cubeOf(options),
    dice,
    privateChat,
    listed,
  });
  await takeSeat(ticket);
  return ticket.id;
}
