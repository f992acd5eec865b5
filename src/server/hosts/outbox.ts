import type { ResultMessage } from '../../sdk/host.js';
import type { Delivery, PrismaClient } from '../db/generated/client.js';
import { moveCursor, readCursor } from '../play/store/endings.js';
import { resultsAfter } from '../seating/results.js';
import { resultOf } from '../seating/rows.js';
import type { Services } from '../services.js';
import { serviceOf } from './routes.js';

/** Its place counts results, which include the pairings that ended with no match. */
const CURSOR = 'webhooks';

export type Parcel = Pick<Delivery, 'id' | 'body' | 'attempts'>;

/** Makes a delivery of each new result of a service, exactly once. */
export async function collectResults({ database: { prisma }, clock, uptime }: Services): Promise<void> {
  const { place } = await readCursor(prisma, CURSOR);
  const rows = await resultsAfter(prisma, place);
  const last = rows.at(-1);
  if (!last) return;
  const data = rows.flatMap((row) => {
    const service = serviceOf(row.owner);
    if (service === undefined) return [];
    const result = resultOf(row);
    const message: ResultMessage = { type: 'result', timestamp: result.endedAt, service, data: result };
    return { id: result.id, body: JSON.stringify(message), createdAt: row.endedAt, dueAt: clock.now() };
  });
  await moveCursor(
    prisma,
    place,
    { follower: CURSOR, place: last.place, node: uptime.node },
    ({ delivery }) => delivery.createMany({ data }),
  );
}

/**
 * Takes due deliveries for this node until `until`, when they fall to any node, as they must if this one dies.
 * Those that have failed least go first, so that no number of hopeless ones can keep a new one waiting.
 */
export function claim(prisma: PrismaClient, count: number, now: number, until: number): Promise<Parcel[]> {
  return prisma.$queryRaw`
    UPDATE deliveries SET due_at = ${until}, attempts = attempts + 1
    WHERE id = ANY(ARRAY(
      SELECT id FROM deliveries WHERE due_at <= ${now} ORDER BY attempts, due_at LIMIT ${count} FOR UPDATE SKIP LOCKED))
    RETURNING id, body, attempts`;
}
