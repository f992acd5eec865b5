import type { AccessFilter, AccessPage, Paging } from '../../api/admin.js';
import { Prisma } from '../db/generated/client.js';
import { allOf, iso, type Query, windowsOf, withinDays } from './audit/store/sql.js';

const { sql } = Prisma;

const OUTCOME_IS = {
  done: sql`outcome = 'done'`,
  'cut-off': sql`outcome = 'cut-off'`,
  refused: sql`outcome NOT IN ('done', 'cut-off')`,
  unknown: sql`outcome IS NULL`,
};

export async function readAccessLog(query: Query, asked: AccessFilter & Paging): Promise<AccessPage> {
  const { admin, action, match, outcome, from, to, before, limit } = asked;
  const conditions = allOf([
    admin && sql`admin = ${admin}`,
    action && sql`action = ${action}`,
    match && sql`match = ${match}`,
    outcome && OUTCOME_IS[outcome],
    withinDays('at', from, to),
  ]);
  const [{ last }] = await query<[{ last: number }]>`SELECT coalesce(max(id), 0) AS last FROM access_log`;
  const found: AccessPage['entries'] = [];
  for (const [low, high] of windowsOf(1, Math.min(last, (before ?? last + 1) - 1))) {
    const rows = await query<AccessPage['entries']>`
      SELECT id, ${iso('at')} AS at, admin, address, action, detail, match, outcome
      FROM access_log LEFT JOIN access_outcomes ON access = id AND access BETWEEN ${low} AND ${high}
      WHERE id BETWEEN ${low} AND ${high} AND ${conditions} ORDER BY id DESC LIMIT ${limit + 1 - found.length}`;
    if (found.push(...rows) > limit) break;
  }
  const entries = found.slice(0, limit);
  return { entries, next: (found.length > limit && entries.at(-1)?.id) || null };
}
