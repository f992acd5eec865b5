// A club's events are ordinary tournaments, with a row that ties each to the club.
import { clubRefusal, requireRoom } from '../../api/club-refusals.js';
import { CLUB_LIMITS, type ClubEventView, isOver } from '../../api/clubs.js';
import type { Terms } from '../../game/tournament/events.js';
import type { Club } from '../db/generated/client.js';
import type { Transaction } from '../db/transaction.js';
import type { Services } from '../services.js';
import { type Audience, activeOwner } from './access.js';

interface ListedEvent extends ClubEventView {
  readonly listed: boolean;
}

/** Those of a closed season, or with null those of none. Newest first. */
export function eventsOf(
  transaction: Transaction,
  club: string,
  season: number | null,
): Promise<ListedEvent[]> {
  return transaction.$queryRaw`
    SELECT id, name, format, stage, listed, counts, weekly, starts_at AS "startsAt", made.at AS "createdAt"
    FROM club_events JOIN tournaments ON id = tournament,
      LATERAL (SELECT (extract(epoch FROM created_at) * 1000)::float8 AS at) made
    WHERE club = ${club} AND season IS NOT DISTINCT FROM ${season}::int
    ORDER BY coalesce(starts_at, made.at) DESC, number DESC`;
}

/** An event's id lets anybody enter it, so outsiders see only those that are listed anyway. */
export function shownTo<Event extends { listed: boolean }>(
  audience: Audience,
  events: readonly Event[],
): Event[] {
  return events.filter(({ listed }) => listed || audience === 'members');
}

/** For the transaction that creates the tournament, with the club locked. */
export async function addEvent(
  services: Services,
  transaction: Transaction,
  club: Club,
  { id, terms: { name, format, startsAt, league }, weekly }: { id: string; terms: Terms; weekly?: string },
): Promise<void> {
  if (!(await activeOwner(services, transaction, club))) throw clubRefusal('forbidden', 'club-dormant');
  const before =
    league?.previous && (await transaction.clubEvent.findUnique({ where: { tournament: league.previous } }));
  if (before && before.club !== club.id) throw clubRefusal('not-now', 'league-of-another');
  const events = await eventsOf(transaction, club.id, null);
  const unfinished = events.filter((other) => !isOver(other));
  if (startsAt !== null && unfinished.some((other) => other.name === name && other.startsAt === startsAt))
    throw clubRefusal('not-now', 'event-exists');
  requireRoom(unfinished.length, CLUB_LIMITS.unfinished, 'too-many-unfinished');
  requireRoom(events.length, CLUB_LIMITS.events, 'too-many-events');
  await transaction.clubEvent.create({ data: { tournament: id, club: club.id, format, startsAt, weekly } });
}
