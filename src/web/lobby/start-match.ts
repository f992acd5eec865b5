import type { MatchSummary, Ticket } from '../../game/protocol/index.js';
import { createMatch, joinMatch, listMatches } from '../../sdk/api.js';
import { FairgammonError } from '../../sdk/error.js';
import { MatchClient } from '../../sdk/match-client.js';
import { isConnected } from '../../sdk/view.js';
import { SERVER } from '../online/links.js';
import { heldSeats, takeSeat } from '../online/seats.js';
import { usePreferences } from '../preferences.js';
import { useSite } from '../ui/site.js';
import { cubeOf, diceFor, type Opponent, useMatchOptions } from './match-options.js';

const TERMS = ['variant', 'length', 'clock', 'cube', 'dice'] as const;
type Terms = Pick<MatchSummary, (typeof TERMS)[number] | 'privateChat'>;

/** How many open matches are tried before opening one, and how long each may take to show its host. */
const SEARCH = { tries: 3, patienceMs: 2000 };

/** A match stays in the lobby for a while after its host has walked away. */
async function isHostThere(id: string): Promise<boolean> {
  const signal = AbortSignal.timeout(SEARCH.patienceMs);
  const watcher = await MatchClient.connect({ server: SERVER, id, signal }).catch(() => undefined);
  watcher?.close();
  return watcher !== undefined && isConnected(watcher.view, 'white');
}

async function joinIfFree(id: string, name: string): Promise<Ticket | undefined> {
  return joinMatch(SERVER, id, { name }).catch((error) => {
    if (error instanceof FairgammonError && ['match-full', 'match-over'].includes(error.code))
      return undefined;
    throw error;
  });
}

function suits(match: MatchSummary, terms: Terms): boolean {
  const isPrivateEnough = match.privateChat || !terms.privateChat;
  return !match.white.bot && isPrivateEnough && TERMS.every((term) => match[term] === terms[term]);
}

/** A seat in an open match on these very terms: opposite a person who is there, or else the player's own. */
async function findSeat(terms: Terms, name: string): Promise<Omit<Ticket, 'number'> | undefined> {
  const [open, held] = await Promise.all([listMatches(SERVER), heldSeats()]);
  const alike = open.filter((match) => suits(match, terms));
  const others = alike.filter((match) => !held.some(({ id }) => id === match.id));
  for (const { id } of others.slice(0, SEARCH.tries)) {
    const ticket = (await isHostThere(id)) && (await joinIfFree(id, name));
    if (ticket) return ticket;
  }
  return held.find(({ id }) => alike.some((match) => match.id === id));
}

/** Seats the player on their remembered options, and gives the match's id. */
export async function startMatch(opponent: Opponent): Promise<string> {
  const { name } = usePreferences.getState();
  const options = useMatchOptions.getState();
  const { variant, length, clock, privateChat } = options;
  const dice = diceFor(opponent, options, useSite.getState().schemes);
  const terms = { variant, length, clock, cube: cubeOf(options), dice, privateChat };
  const listed = opponent === 'anyone';
  const asked = { ...terms, name, listed };
  const ticket = (listed && (await findSeat(terms, name))) || (await createMatch(SERVER, asked));
  await takeSeat(ticket);
  return ticket.id;
}
