// Who is playing on the whole site, whichever node they are on.
import type { Services } from '../services.js';

/** A match with no event for this long is paused, or has been left. */
const IDLE_MS = 10 * 60_000;

export interface Activity {
  readonly matchesInPlay: number;
  readonly playersOnline: number;
}

/**
 * Friends may take days to meet, so a match counts from its first archive. Live dice have none. The people online are
 * those at these matches, and the members who have a page open and let that be seen.
 */
export async function readActivity({ clock, database }: Services): Promise<Activity> {
  const now = clock.now();
  const [activity] = await database.prisma.$queryRaw<[Activity]>`
    WITH in_play AS (
      SELECT * FROM matches WHERE state = 'playing'
        AND (dice = 'live' OR EXISTS (SELECT FROM archives WHERE match = number))
        AND (SELECT substring(body FROM '"at":([0-9]{1,15})')::float8 FROM entries
          WHERE match = number AND seq IS NOT NULL ORDER BY position DESC LIMIT 1) > ${now - IDLE_MS}::float8
    ), people AS (
      SELECT coalesce(member::text, token) FROM in_play, LATERAL (VALUES
          (white_member, white_token_hash, white_bot), (black_member, black_token_hash, black_bot)
        ) AS seat (member, token, bot) WHERE NOT bot
      UNION SELECT member::text FROM presences WHERE until > ${now}::float8)
    SELECT (SELECT count(*) FROM in_play)::int AS "matchesInPlay",
      (SELECT count(*) FROM people)::int AS "playersOnline"`;
  return activity;
}
