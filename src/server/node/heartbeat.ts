import { retentionMs } from '../../api/retention.js';
import type { Outage, PrismaClient } from '../db/generated/client.js';
import type { Sweep } from './sweep.js';

export type { Outage } from '../db/generated/client.js';

const DEAD_NODE_KEPT_MS = 3600_000;

export interface Beat {
  readonly node: string;
  readonly now: number;
  /** If no node has beaten since then, the time from the last beat was an outage. */
  readonly silentSince: number;
  /** Nodes that have beaten since then are alive. */
  readonly aliveSince: number;
}

export interface Pulse {
  readonly nodes: string[];
  /** The end of the latest outage: when it changes, so have the outages. */
  readonly outagesUpTo: number | null;
}

export async function writeBeat(
  prisma: PrismaClient,
  { node, now, silentSince, aliveSince }: Beat,
): Promise<Pulse> {
  const [pulse] = await prisma.$queryRaw<[Pulse]>`
    WITH gap AS (
      INSERT INTO outages (started_at, ended_at)
      SELECT max(beat_at), ${now}::float8 FROM nodes HAVING max(beat_at) < ${silentSince}::float8
      ON CONFLICT (started_at) DO UPDATE SET ended_at = greatest(outages.ended_at, excluded.ended_at)
      RETURNING ended_at
    ), beat AS (
      INSERT INTO nodes (id, beat_at) VALUES (${node}, ${now}::float8)
      ON CONFLICT (id) DO UPDATE SET beat_at = excluded.beat_at
    )
    SELECT
      ARRAY(SELECT id FROM nodes WHERE beat_at >= ${aliveSince}::float8 AND id <> ${node} ORDER BY id) AS nodes,
      greatest((SELECT ended_at FROM gap), (SELECT max(ended_at) FROM outages)) AS "outagesUpTo"`;
  return pulse;
}

export async function writeOutage(prisma: PrismaClient, outage: Outage): Promise<void> {
  await prisma.outage.upsert({ where: { startedAt: outage.startedAt }, create: outage, update: outage });
}

export function readOutages(prisma: PrismaClient): Promise<Outage[]> {
  return prisma.outage.findMany({ orderBy: { startedAt: 'asc' } });
}

export function oldBeats({ outage, node }: PrismaClient): Sweep[] {
  return [
    (now, limit) => outage.deleteMany({ where: { endedAt: { lt: now - retentionMs('outage') } }, limit }),
    (now, limit) => node.deleteMany({ where: { beatAt: { lt: now - DEAD_NODE_KEPT_MS } }, limit }),
  ];
}

/**
 * After the clock was set back, removes what lies in its future: such beats would hide real outages, and such an
 * outage would stop every clock. Jobs may be as far ahead, so each is looked at again.
 */
export async function forgetFuture(prisma: PrismaClient, now: number, beatMs: number): Promise<void> {
  const future = { gt: now + beatMs };
  const ahead = await Promise.all([
    prisma.node.count({ where: { beatAt: future } }),
    prisma.outage.count({ where: { endedAt: future } }),
  ]);
  if (!ahead.some(Boolean)) return;
  await prisma.$transaction([
    prisma.node.updateMany({ where: { beatAt: future }, data: { beatAt: now - beatMs - 1 } }),
    prisma.outage.deleteMany({ where: { startedAt: { gte: now } } }),
    prisma.outage.updateMany({ where: { endedAt: future }, data: { endedAt: now } }),
    // A commit may hold some of these rows, and then writes a time of its own.
    prisma.$executeRaw`UPDATE jobs SET due_at = ${now}::float8
      WHERE (kind, subject) IN (SELECT kind, subject FROM jobs WHERE due_at > ${now}::float8 FOR UPDATE SKIP LOCKED)`,
  ]);
}
