import { matchSummarySchema } from '../../game/protocol/index.js';
import type { Follower } from '../node/followers.js';
import { ENDINGS, type Ending } from '../play/index.js';
import type { Services } from '../services.js';
import { conclude } from './store.js';

const endingSchema = matchSummarySchema.pick({ winner: true, endReason: true });

interface Ended {
  readonly pairing: string;
  readonly match: string;
  readonly white: number;
  readonly black: number;
  readonly endedAt: Date;
}

/** Gives a pairing the result of its match. */
export function matchResults(services: Services): Follower<Ending> {
  return {
    feed: ENDINGS,
    name: 'pairing-results',
    batchSize: 200,
    async prepare(endings) {
      const rows = await services.database.prisma.$queryRaw<Ended[]>`
        SELECT pairings.id AS pairing, matches.id AS match, winner, end_reason AS "endReason", white_score AS white,
          black_score AS black, coalesce(ended_at, matches.created_at) AS "endedAt"
        FROM matches JOIN pairings ON pairings.match = matches.id
        WHERE matches.number = ANY(${endings.map(({ match }) => match)}::int[]) ORDER BY ended_at`;
      const conclusions = rows.map(({ pairing, match, white, black, endedAt, ...ending }) => {
        // A damaged row blames nobody, and must not hold up the results behind it.
        const { winner = null, endReason } = endingSchema.safeParse(ending).data ?? {};
        return { pairing, match, winner, reason: endReason ?? 'aborted', score: { white, black }, endedAt };
      });
      return (transaction) => conclude(services, transaction, conclusions, {});
    },
  };
}
