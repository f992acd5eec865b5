import type { AccessFilter, AccessPage, Paging } from '../../api/admin.js';
import { type Access, type AccessOutcome, Prisma } from '../db/generated/client.js';
import type { QueryQueue } from './audit/store/query-queue.js';
import { allOf, iso, windowsOf, withinDays } from './audit/store/sql.js';

const { sql } = Prisma;

const OUTCOME_IS = {
  done: sql`outcome = 'done'`,
  'cut-off': sql`outcome = 'cut-off'`,
  refused: sql`outcome NOT IN ('done', 'cut-off')`,
  unknown: sql`outcome IS NULL`,
};

/** Gives the entry's id. */
export async function recordAccess(queue: QueryQueue, access: Omit<Access, 'id'>): Promise<number> {
  const { at, admin, address, action, detail } = access;
  const [{ id }] = await queue.query<[{ id: number }]>`
    INSERT INTO access_log (at, admin, address, action, detail)
    VALUES (${at.toISOString()}::timestamptz, ${admin}, ${address}, ${action}, ${detail}) RETURNING id`;
  return id;
}

export async function recordOutcome(
  queue: QueryQueue,
  { access, outcome, match }: AccessOutcome,
): Promise<void> {
  await queue.query`INSERT INTO access_outcomes (access, outcome, match) VALUES (${access}, ${outcome}, ${match})`;
}

export async function readAccessLog(queue: QueryQueue, asked: AccessFilter & Paging): Promise<AccessPage> {
  const { admin, action, match, outcome, from, to, before, limit } = asked;
  const conditions = allOf([
    admin && sql`admin = ${admin}`,
    action && sql`action = ${action}`,
    match && sql`match = ${match}`,
    outcome && OUTCOME_IS[outcome],
    withinDays('at', from, to),
  ]);
  const [{ last }] = await queue.query<
    [{ last: number }]
  >`SELECT coalesce(max(id), 0) AS last FROM access_log`;
  const found: AccessPage['entries'] = [];
  for (const [low, high] of windowsOf(1, Math.min(last, (before ?? last + 1) - 1))) {
    const rows = await queue.query<AccessPage['entries']>`
      SELECT id, ${iso('at')} AS at, admin, address, action, detail, match, outcome
      FROM access_log LEFT JOIN access_outcomes ON access = id AND access BETWEEN ${low} AND ${high}
      WHERE id BETWEEN ${low} AND ${high} AND ${conditions} ORDER BY id DESC LIMIT ${limit + 1 - found.length}`;
    if (found.push(...rows) > limit) break;
  }
  const entries = found.slice(0, limit);
  return { entries, next: (found.length > limit && entries.at(-1)?.id) || null };
}
