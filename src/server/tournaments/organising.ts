// Who may create a tournament, and on what terms.
import type * as z from 'zod';
import type { newTournamentSchema } from '../../api/tournaments.js';
import { refused } from '../../game/protocol/index.js';
import { type Terms, TOURNAMENT_LIMITS } from '../../game/tournament/events.js';
import { DAY_MS } from '../../platform/time-units.js';
import type { Config } from '../config.js';
import type { Member } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import { requireDice, type SeatingContext, usualDice } from '../seating/index.js';
import type { Services } from '../services.js';
import type { Director } from './director.js';
import { nextSeason } from './league/next-season.js';

/** Neither player can begin another match while one is called. */
const MOST_LEAGUE_WAIT = 120;

export function mayOrganise({ ORGANISERS }: Config, member: Member | null | undefined): boolean {
  return !!member && !member.suspended && (ORGANISERS === 'members' || member.organiser);
}

type Asked = z.output<typeof newTournamentSchema>;

function requireLeague({ format, league, lengths, startsAt, waitMinutes = 0 }: Asked, now: number): void {
  const refuse = (message: string): never => {
    throw refused('malformed', message);
  };
  if ((format === 'league') !== !!league) refuse('The format "league" goes with the terms in "league".');
  if (!league) return;
  const { endsAt, sizes, divisions = 1 } = league;
  const days = (endsAt - (startsAt ?? now)) / DAY_MS;
  if (days <= 0 || days > TOURNAMENT_LIMITS.daysAhead)
    refuse(`A league must end after its start, and within ${TOURNAMENT_LIMITS.daysAhead} days of it.`);
  if (sizes && sizes.length !== divisions - 1) refuse('Give the size of every division but the last.');
  if (lengths.length > 1) refuse('All matches of a league have the same length.');
  if (waitMinutes > MOST_LEAGUE_WAIT)
    refuse(`In a league, a player waits at most ${MOST_LEAGUE_WAIT} minutes.`);
}

/** Fills in what was left out, and refuses what the site does not offer. */
export function termsOf({ clock, config }: Services, asked: Asked): Terms {
  const { league, ...common } = asked;
  const ahead = (asked.startsAt ?? 0) - clock.now();
  if (asked.startsAt !== null && (ahead <= 0 || ahead > TOURNAMENT_LIMITS.daysAhead * DAY_MS))
    throw refused('malformed', `The start must be in the next ${TOURNAMENT_LIMITS.daysAhead} days.`);
  requireLeague(asked, clock.now());
  const terms = {
    ...common,
    dice: asked.dice ?? usualDice(config, asked.rated),
    waitMinutes: asked.waitMinutes ?? (league ? 15 : 5),
    ...(league && {
      league: { ...league, divisions: league.divisions ?? 1, season: 1 },
      roundMinutes: null,
      breakSeconds: 0,
    }),
  };
  requireDice(config, terms.rated, terms.dice);
  return terms;
}

/** The caller has made sure that the member may organise. If `alsoStore` throws, nothing is made. */
export async function createTournament(
  context: SeatingContext,
  director: Director,
  { number, name }: Pick<Member, 'number' | 'name'>,
  asked: Asked,
  alsoStore?: (transaction: Transaction, id: string, terms: Terms) => Promise<unknown>,
): Promise<string> {
  const fresh = termsOf(context, asked);
  const season = await nextSeason(context, director, number, fresh, asked.league?.divisions);
  const terms = season?.terms ?? fresh;
  const store = async (transaction: Transaction, id: string): Promise<void> => {
    await season?.claim(transaction, id);
    await alsoStore?.(transaction, id, terms);
  };
  return director.create({ number, name }, terms, store, season?.opening);
}
